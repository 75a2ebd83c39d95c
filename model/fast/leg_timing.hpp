#pragma once

#include <weft/config/network_spec.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

/// The delays of one leg of a trip: from winning a link until asking for the next, or until arriving.
struct LegTiming {
    unsigned head = 0;
    unsigned body = 0;         ///< Less, as the body needs neither a route nor a virtual channel.
    unsigned credit_loop = 0;  ///< From a body flit's winning the link until its credit is back.

    [[nodiscard]] unsigned head_credit_loop() const { return credit_loop + head - body; }
};

LegTiming injection_timing(const NetworkSpec& spec, const Topology& topology, const Terminal& terminal);
LegTiming channel_timing(const NetworkSpec& spec, const Topology& topology, const Channel& channel);
LegTiming ejection_timing(const NetworkSpec& spec, const Topology& topology, const Terminal& terminal);

}  // namespace weft
