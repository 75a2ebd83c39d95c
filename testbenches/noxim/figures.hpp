#pragma once

#include <algorithm>
#include <map>
#include <vector>

#include <weft/core/types.hpp>
#include <weft/stats/histogram.hpp>

namespace weft {

/// A run as Noxim counts it: by what leaves the last router after the warm-up and before the sources stop.
struct NoximFigures {
    /// The packets whose heads count, from one node to another.
    struct Pair {
        std::uint64_t packets = 0;
        std::uint64_t flits = 0;
        Cycle total_delay = 0;
        Cycle max_delay = 0;

        void operator+=(const Pair& more) {
            *this = {packets + more.packets, flits + more.flits, total_delay + more.total_delay,
                     std::max(max_delay, more.max_delay)};
        }
    };
    using Pairs = std::map<NodeId, Pair>;  ///< By source.

    /// The flits in the buffer of one virtual channel, over the measured cycles.
    struct Fill {
        double mean = 0;
        unsigned max = 0;
    };
    struct Input {
        unsigned port = 0;
        bool is_linked = true;
        std::vector<Fill> vcs;
    };

    Histogram delay;  ///< From a packet's creation until its head leaves.
    std::uint64_t flits = 0;
    double ideal_flits = 0;
    double dynamic_joules = 0;  ///< These two include the warm-up.
    double static_joules = 0;

    unsigned mesh_width = 0;  ///< 0 for a network that is no two-dimensional mesh.

    // These are empty unless the spec asks for them.
    std::vector<Pairs> pairs;                 ///< By destination.
    std::vector<std::vector<Input>> buffers;  ///< By router. In a mesh: north, east, south, west and local.
};

}  // namespace weft
