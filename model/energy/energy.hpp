#pragma once

#include <cstdint>
#include <vector>

#include <weft/energy/cost.hpp>
#include <weft/energy/hardware.hpp>
#include <weft/energy/technology.hpp>

namespace weft {

/// What a network did in a span of time.
struct Activity {
    double seconds = 0;
    std::vector<std::uint64_t> channel_flits;  ///< In the topology's order.
    std::uint64_t ejected_flits = 0;
    double heads_per_flit = 0;
    std::vector<double> plane_shares{1};  ///< Each plane's part of the flits.
};

/// A flit that leaves a router has been buffered, granted and switched there once, and then crosses a link.
Energy energy_of(const Activity& activity, const Hardware& hardware, const Technology& technology);

/// The power that the network draws when idle, in watts.
double leakage_of(const Hardware& hardware, const Technology& technology);

Area area_of(const Hardware& hardware, const Technology& technology);

}  // namespace weft
