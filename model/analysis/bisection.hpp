#pragma once

#include <vector>

#include <weft/analysis/wires.hpp>

namespace weft {

/// The fewest one-way channels between two halves of the nodes. Nodes on one router stay together, so the
/// halves are as near equal as the routers allow.
struct Bisection {
    unsigned channels = 0;
    bool exact = true;  ///< Otherwise it is an upper bound: the least that a search found.
    /// The smallest cuts that were found. There is none where all nodes share one switch.
    std::vector<std::vector<Wire>> cuts;
};

Bisection find_bisection(const Topology& topology);

}  // namespace weft
