#pragma once

#include <optional>
#include <vector>

#include <weft/config/network_spec.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

/// Whether the flow control is cut-through or store-and-forward.
bool moves_whole_packets(const NetworkSpec& spec);

/// Whether bubble flow control keeps the rings from deadlock: it is asked for, or it is possible and a
/// dateline lacks its second virtual channel. Throws InputError if it is asked for and cannot work.
bool uses_bubbles(const NetworkSpec& spec, const Topology& topology);

/// For each input of a router, the output that goes on along its ring, if any. Only with uses_bubbles().
std::vector<std::optional<unsigned>> along_rings(const Topology& topology, const RouterShape& shape);

}  // namespace weft
