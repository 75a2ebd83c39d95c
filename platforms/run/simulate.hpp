#pragma once

#include "platforms/run/run_spec.hpp"
#include "testbenches/measurement/progress.hpp"
#include "testbenches/measurement/run_result.hpp"

namespace weft {

struct Scene;

/// Elaborates and runs a simulation. SystemC allows one in a process.
RunResult simulate(const RunSpec& spec, const ProgressListener& listener = {}, Scene* scene = nullptr);

}  // namespace weft
