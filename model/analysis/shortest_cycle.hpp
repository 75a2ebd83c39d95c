#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace weft {

using Edges = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

/// The vertices of a shortest cycle through any of `candidates`, or none if there is no such cycle.
std::vector<std::uint32_t> shortest_cycle(std::uint32_t vertices, const Edges& edges,
                                          const std::vector<std::uint32_t>& candidates);

}  // namespace weft
