#pragma once

#include <memory>
#include <vector>

#include <weft/fast/calendar.hpp>
#include <weft/fast/leg_timing.hpp>

namespace weft {

/// A link, with the input port at its end. Each calendar counts the cycles of its own clock.
struct Leg {
    static constexpr RouterId to_node = ~RouterId{0};

    /// What a link needs that is narrow or joins two clocks.
    struct Crossing {
        LegTiming timing;
        Calendar wires;
    };

    Calendar link;
    Calendar input;
    Calendar* driver = nullptr;  ///< `link`, or that of the multidrop channel of which this is one drop.
    Leg* onward = nullptr;       ///< The legs from the router at its end, by output.
    std::unique_ptr<Crossing> crossing;
    std::uint64_t flits = 0;
    RouterId router = to_node;
    std::uint16_t port = 0;
    std::uint16_t last_length = 0;  ///< Of the packet that was booked last.
    unsigned head_cycles = 0;       ///< Without a crossing, from winning this link to asking for the next.
    unsigned body_cycles = 0;
    unsigned spare_buffer = 0;  ///< Flits beyond those that cover a head's credit loop.
    Ticks per_flit = 0;
};

/// A network as legs that point at each other.
struct Legs {
    Legs(const NetworkSpec& spec, const Topology& topology);

    std::vector<Leg> all;  ///< From each node, then from each output of each router.
    std::vector<const Leg*> by_channel;
    bool has_crossings = false;
};

}  // namespace weft
