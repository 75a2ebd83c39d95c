#pragma once

#include <cstdint>
#include <limits>

namespace weft {

using Cycle = std::uint64_t;
using NodeId = std::uint32_t;
using RouterId = std::uint32_t;

inline constexpr Cycle never = std::numeric_limits<Cycle>::max();

}  // namespace weft
