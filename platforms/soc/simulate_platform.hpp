#pragma once

#include "platforms/run/run_spec.hpp"
#include "platforms/soc/platform_result.hpp"
#include "testbenches/measurement/progress.hpp"

namespace weft {

struct Scene;

/// Builds, runs and judges a platform with devices. SystemC allows one in a process. Throws InputError.
PlatformResult simulate_platform(const RunSpec& spec, const ProgressListener& listener = {},
                                 Scene* scene = nullptr);

}  // namespace weft
