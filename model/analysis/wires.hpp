#pragma once

#include <vector>

#include <weft/topology/topology.hpp>

namespace weft {

/// A set of wires, as the indices of the channels that use it: one, or the drops of a multidrop channel.
using Wire = std::vector<unsigned>;

std::vector<Wire> wires_of(const Topology& topology);

}  // namespace weft
