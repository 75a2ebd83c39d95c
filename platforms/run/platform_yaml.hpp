#pragma once

#include <string>

#include "platforms/run/run_spec.hpp"

namespace weft {

/// A platform file that gives the same run. It has the settings that are off their defaults.
std::string platform_yaml(RunSpec spec);

}  // namespace weft
