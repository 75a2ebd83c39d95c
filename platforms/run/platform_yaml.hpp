#pragma once

#include <string>

#include "platforms/run/run_spec.hpp"

namespace weft {

/// A platform file that gives the same run. It has the settings that are off their defaults.
std::string platform_yaml(RunSpec spec);

/// The files that a run reads.
std::vector<std::string> input_files(const RunSpec& spec);

/// Takes relative paths to start at `folder`, which is absolute. Those of devices and libraries count too.
void make_paths_absolute(RunSpec& spec, const std::filesystem::path& folder);

}  // namespace weft
