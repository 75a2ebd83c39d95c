#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <utility>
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

    /// Starts a router's report for this cycle, or starts it again: a count for each output, all 0.
    std::span<unsigned> report(RouterId router, Cycle now) {
        Reports& reports = reports_[router];
        if (std::exchange(reports.cycle, now) != now) reports.earlier.swap(reports.latest);
        std::ranges::fill(reports.latest, 0);
        return reports.latest;
    }

    /// The weighted queues that a packet at `at` would meet after `hop`, if it always took the shortest.
    unsigned ahead(Position at, Hop hop);

private:
    struct Reports {
        Cycle cycle = never;  ///< That of the latest.
        std::vector<unsigned> latest;
        std::vector<unsigned> earlier;
    };

    /// Fills `hops_` with at least the hops of the best rank.
    void find_hops(const Position& at);

    const Topology& topology_;
    const Routing& routing_;
    Wiring wiring_;
    unsigned reach_;
    std::vector<Reports> reports_;
    Hops hops_;

    /// By router and destination, where the best hops depend on nothing else: their ports, or 0 if unknown.
    std::vector<std::uint16_t> known_;
};

/// Nothing for a policy that needs none.
std::unique_ptr<CongestionMap> make_congestion_map(SelectionPolicy policy, const Topology& topology,
                                                   const Routing& routing);

}  // namespace weft
