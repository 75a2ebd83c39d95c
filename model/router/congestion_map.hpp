#pragma once

#include <memory>
#include <span>
#include <vector>

#include <weft/config/network_spec.hpp>
#include <weft/routing/routing.hpp>
#include <weft/routing/wiring.hpp>

namespace weft {

/// What routers tell each other: how many flits wait for each of their outputs. A report is seen from the
/// next cycle on, so the order in which routers are ticked does not matter.
class CongestionMap {
public:
    /// A router's own queue counts this many times; those further on count half as much with each hop.
    static constexpr unsigned own_weight = 16;

    /// A router sees `reach` hops ahead.
    CongestionMap(const Topology& topology, const Routing& routing, unsigned reach);

    /// Starts a router's report for this cycle: a count for each output, all 0.
    std::span<unsigned> report(RouterId router, Cycle now);

    /// The weighted queues that a packet at `at` would meet after `hop`, if it always took the shortest.
    unsigned ahead(Position at, Hop hop);

private:
    struct Reports {
        Cycle cycle = never;  ///< That of the latest.
        std::vector<unsigned> latest;
        std::vector<unsigned> earlier;
    };

    const Topology& topology_;
    const Routing& routing_;
    Wiring wiring_;
    unsigned reach_;
    std::vector<Reports> reports_;
    Hops hops_;
};

/// Nothing for a policy that needs none.
std::unique_ptr<CongestionMap> make_congestion_map(SelectionPolicy policy, const Topology& topology,
                                                   const Routing& routing);

}  // namespace weft
