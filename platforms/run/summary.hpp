#pragma once

#include <string>

#include "platforms/run/run_spec.hpp"
#include "testbenches/measurement/run_result.hpp"

namespace weft {

/// The result for people to read.
std::string summary(const RunSpec& spec, const RunResult& result);

}  // namespace weft
