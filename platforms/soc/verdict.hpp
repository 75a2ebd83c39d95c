#pragma once

#include "platforms/soc/platform_result.hpp"

namespace weft {

/// Holds each flow to its requirements, and finds the cause of each miss.
void judge(PlatformResult& result);

std::string megabytes_per_second(double bytes_per_second);

}  // namespace weft
