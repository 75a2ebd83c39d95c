#include <weft/router/congestion_map.hpp>

#include <algorithm>
#include <limits>

#include <weft/core/bits.hpp>

namespace weft {
namespace {

constexpr std::size_t most_pairs = 1U << 20U;

/// The ports of the hops of the best rank, or 0 where a set of ports would lose their order or their state.
std::uint16_t best_ports(const Hops& hops) {
    const unsigned rank = std::ranges::min(hops, {}, &Hop::rank).rank;
    Mask ports = 0;
    for (const Hop& hop : hops) {
        if (hop.rank != rank) continue;
        if (hop.state != 0 || hop.port >= std::numeric_limits<std::uint16_t>::digits ||
            ports >= bit(hop.port))
            return 0;
        ports |= bit(hop.port);
    }
    return static_cast<std::uint16_t>(ports);
}

}  // namespace

CongestionMap::CongestionMap(const Topology& topology, const Routing& routing, unsigned reach)
    : topology_{topology}, routing_{routing}, wiring_{topology}, reach_{reach} {
    for (const RouterShape& shape : topology.routers) {
        reports_.push_back(
            {never, std::vector<unsigned>(shape.outputs), std::vector<unsigned>(shape.outputs)});
    }
    const std::size_t pairs = topology.routers.size() * topology.nodes();
    if (pairs <= most_pairs && routing.traits().reads == Reads::no_input && routing.changes().empty())
        known_.resize(pairs);
}

void CongestionMap::find_hops(const Position& at) {
    hops_.clear();
    if (known_.empty() || at.state != 0) return routing_.route(at, hops_);
    std::uint16_t& known = known_[std::size_t{at.destination} * reports_.size() + at.router];
    for (const unsigned port : BitsOf{known}) hops_.push_back({.vcs = 1, .port = port});
    if (known != 0) return;
    routing_.route(at, hops_);
    known = best_ports(hops_);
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
        find_hops(at);
        const Reports& reports = reports_[at.router];
        const std::vector<unsigned>& queues = reports.cycle == at.cycle ? reports.earlier : reports.latest;
        // The lowest rank, then the shortest queue, then the first. A minimum needs no branch.
        std::uint64_t best = ~std::uint64_t{0};
        for (std::uint64_t place = 0; const Hop& each : hops_)
            best = std::min(
                best, std::uint64_t{each.rank} << 56U | std::uint64_t{queues[each.port]} << 24U | place++);
        hop = hops_[best & bit_range(0, 24)];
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
