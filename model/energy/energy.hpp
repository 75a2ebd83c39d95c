#pragma once

#include <cstdint>
#include <vector>

#include <weft/config/network_spec.hpp>
#include <weft/energy/technology.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

/// What a network did in a span of time.
struct Activity {
    double seconds = 0;
    std::vector<std::uint64_t> channel_flits;  ///< In the topology's order.
    std::uint64_t ejected_flits = 0;           ///< Taken to be spread evenly over the nodes.
    std::uint64_t routes = 0;                  ///< Heads that a router has sent on to another.
};

/// In joules.
struct Energy {
    double buffers = 0;
    double crossbars = 0;
    double links = 0;
    double routing = 0;
    double leakage = 0;

    [[nodiscard]] double dynamic() const { return buffers + crossbars + links + routing; }
};

/// A flit that leaves a router has been written, read and switched there once, and then crosses a link. The
/// link to a node counts as one tile long.
Energy energy_of(const Activity& activity, const Technology& technology, const Topology& topology,
                 const NetworkSpec& spec);

}  // namespace weft
