#include <weft/router/congestion_map.hpp>

#include <algorithm>

#include <weft/core/bits.hpp>

namespace weft {

CongestionMap::CongestionMap(const Topology& topology, const Routing& routing, unsigned reach)
    : topology_{topology}, routing_{routing}, wiring_{topology}, reach_{reach} {
    for (const RouterShape& shape : topology.routers) {
        reports_.push_back(
            {never, std::vector<unsigned>(shape.outputs), std::vector<unsigned>(shape.outputs)});
    }
}

std::span<unsigned> CongestionMap::report(RouterId router, Cycle now) {
    Reports& reports = reports_[router];
    reports.cycle = now;
    reports.earlier.swap(reports.latest);
    std::ranges::fill(reports.latest, 0);
    return reports.latest;
}

unsigned CongestionMap::ahead(Position at, Hop hop) {
    unsigned total = 0;
    for (unsigned distance = 1; distance <= reach_; ++distance) {
        const std::uint32_t channel = wiring_.channel_from(at.router, hop.port);
        if (channel == Wiring::no_channel) break;
        const Port& input = topology_.channels[channel].to;
        at = {input.router,
              at.destination,
              hop.state,
              static_cast<std::uint16_t>(input.index),
              static_cast<std::uint16_t>(lowest(hop.vcs)),
              at.cycle};
        hops_.clear();
        routing_.route(at, hops_);
        const Reports& reports = reports_[at.router];
        const std::vector<unsigned>& queues = reports.cycle == at.cycle ? reports.earlier : reports.latest;
        hop = std::ranges::min(hops_, {}, [&](const Hop& each) {
            return std::pair{each.rank, queues[each.port]};
        });
        total += queues[hop.port] * (own_weight >> distance);
    }
    return total;
}

std::unique_ptr<CongestionMap> make_congestion_map(SelectionPolicy policy, const Topology& topology,
                                                   const Routing& routing) {
    if (policy != SelectionPolicy::neighbours && policy != SelectionPolicy::regional) return nullptr;
    return std::make_unique<CongestionMap>(topology, routing, policy == SelectionPolicy::regional ? 3 : 1);
}

}  // namespace weft
