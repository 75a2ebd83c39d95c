#pragma once

#include "platforms/run/run_spec.hpp"

namespace weft {

/// A value for a setting, kept so that it can go into many specs.
struct Assignment {
    std::string key;
    std::string value;
    std::string place;  ///< For messages, such as "study.yaml:14".
};

using Assignments = std::vector<Assignment>;

/// The settings of a run, which here add to `assignments` what they are given. They try it on `scratch`.
Settings recording_settings(RunSpec& scratch, Assignments& assignments);

/// The key of the run's setting that has this option, as "vcs" gives "network.vcs". Other names stay.
std::string key_for(const std::string& name);

/// Paths in the values are relative to `folder`, and all in `spec` must be absolute. Throws InputError.
void assign(const Assignments& assignments, const std::filesystem::path& folder, RunSpec& spec);

}  // namespace weft
