#pragma once

#include <weft/topology/domains.hpp>
#include <weft/topology/link_timing.hpp>

namespace weft {

/// The delays of one leg of a trip: from winning a link until asking for the next, or until arriving.
struct LegTiming {
    LinkTiming link;
    unsigned to_link;      ///< From winning the link to entering it, in the sender's cycles.
    unsigned head_stages;  ///< What a head spends on its route and virtual channel, in the receiver's.
    Ticks per_flit;        ///< The pace of the slowest of sender, wires and receiver.
    unsigned credit_loop;  ///< The flits of buffer that keep that pace up.
};

/// Works out the timing of a network's legs. Ticks are picoseconds.
class LegTimer {
public:
    LegTimer(const NetworkSpec& spec, const Topology& topology)
        : spec_{spec}, clocks_{spec, topology}, topology_{topology} {}

    [[nodiscard]] LegTiming injection(NodeId node) const;
    [[nodiscard]] LegTiming channel(const Channel& channel) const;
    [[nodiscard]] LegTiming ejection(NodeId node) const;

    [[nodiscard]] static Timebase timebase(double hertz);

private:
    /// What one end of a link adds. The defaults are a node's.
    struct End {
        Timebase clock;
        unsigned to_link = 1;
        unsigned head_stages = 0;
        unsigned to_credit = 1;  ///< From a flit's winning the next link to its credit's entering this one.
        unsigned credit_delay = 0;
    };

    [[nodiscard]] End router(RouterId id) const;
    [[nodiscard]] LegTiming between(const End& from, Timebase wire, unsigned latency, unsigned phits,
                                    const End& to) const;

    const NetworkSpec& spec_;
    Clocks clocks_;
    const Topology& topology_;
};

}  // namespace weft
