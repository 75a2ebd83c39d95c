#include <weft/routing/up_down.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include <weft/core/error.hpp>

namespace weft {
namespace {

constexpr RouteState going_down = 1;

/// Routers nearer to the root have lower ranks. Those that fail earlier rank behind all that outlast them.
using Rank = std::tuple<std::size_t, Wiring::Distance, RouterId>;

std::vector<Rank> ranks_along(const Wiring::Links& links, RouterId root, const Lifetimes& lifetimes) {
    const auto ends = distinct_lifetimes(lifetimes.routers);
    std::vector<Rank> ranks;
    for (RouterId router = 0; router < links.size(); ++router) ranks.emplace_back(ends.size(), 0, router);
    std::vector<Wiring::Distance> depths(links.size(), Wiring::unreachable);
    std::vector<RouterId> ranked{root};
    depths[root] = 0;
    for (std::size_t layer = 0, done = 0; layer < ends.size(); ++layer) {
        Wiring::spread(links, ranked, depths.data(),
                       [&](auto channel) { return lifetimes.channels[channel] >= ends[layer]; });
        for (; done < ranked.size(); ++done)
            ranks[ranked[done]] = {layer, depths[ranked[done]], ranked[done]};
    }
    return ranks;
}

/// Whether no path returns to a router, as in a multistage network.
bool is_acyclic(const Wiring& wiring) {
    std::vector<std::size_t> unseen;
    std::vector<RouterId> order;
    for (const auto& inputs : wiring.inputs()) {
        if (inputs.empty()) order.push_back(static_cast<RouterId>(unseen.size()));
        unseen.push_back(inputs.size());
    }
    for (std::size_t next = 0; next < order.size(); ++next) {
        for (const Wiring::Link& link : wiring.outputs()[order[next]]) {
            if (--unseen[link.peer] == 0) order.push_back(link.peer);
        }
    }
    return order.size() == unseen.size();
}

}  // namespace

UpDownRouting::UpDownRouting(const Topology& topology, const Lifetimes& lifetimes, unsigned vcs)
    : UpDownRouting{topology, lifetimes, vcs, orient(topology, lifetimes)} {}

UpDownRouting::UpDownRouting(const Topology& topology, Lifetimes lifetimes, unsigned vcs,
                             Orientation orientation)
    : Routing{{.classes = orientation.classes, .reads = Reads::no_input, .state_bits = 1}},
      topology_{topology},
      lifetimes_{std::move(lifetimes)},
      links_{std::move(orientation)},
      up_vcs_{vc_class(std::max(vcs, links_.classes), links_.classes, 0)},
      down_vcs_{vc_class(std::max(vcs, links_.classes), links_.classes, links_.classes - 1)} {
    for (NodeId node = 0; node < topology.nodes(); ++node) {
        distances_.push_back(distances_to(node));
        for (NodeId source = 0; source < topology.nodes(); ++source) {
            if (lifetime(source) == 0 || lifetime(node) == 0 ||
                reaches(topology.terminals[source].injection.router, node))
                continue;
            throw InputError{
                fmt::format("up-down routing finds no way from node {} to node {} in {}; add a link", source,
                            node, topology.name)};
        }
    }
}

UpDownRouting::Orientation UpDownRouting::orient(const Topology& topology, const Lifetimes& lifetimes) {
    require_table_size(topology, "up-down routing");
    const std::size_t channels = topology.channels.size();
    Orientation result{
        Wiring{topology}, std::vector<bool>(channels, false), std::vector<bool>(channels, true), {}};
    if (is_acyclic(result.wiring)) return result;

    const auto first_survivor = std::ranges::max_element(lifetimes.nodes) - lifetimes.nodes.begin();
    const RouterId root = topology.terminals[first_survivor].injection.router;
    const auto inward = ranks_along(result.wiring.inputs(), root, lifetimes);
    const auto outward = ranks_along(result.wiring.outputs(), root, lifetimes);
    for (std::size_t index = 0; index < channels; ++index) {
        const Channel& channel = topology.channels[index];
        result.up[index] = inward[channel.to.router] < inward[channel.from.router];
        result.down[index] = outward[channel.to.router] > outward[channel.from.router];
        if (result.up[index] && result.down[index]) result.classes = 2;
    }
    result.from_the_top.resize(topology.routers.size());
    std::iota(result.from_the_top.begin(), result.from_the_top.end(), 0);
    std::ranges::sort(result.from_the_top, {}, [&](RouterId router) { return inward[router]; });
    return result;
}

bool UpDownRouting::lasts(std::uint32_t channel, RouterId from, NodeId destination) const {
    const Cycle needed = std::min(lifetimes_.routers[from], lifetimes_.nodes[destination]);
    return needed != 0 && lifetimes_.channels[channel] >= needed;
}

UpDownRouting::Distances UpDownRouting::distances_to(NodeId node) const {
    const auto downward = Wiring::distances(
        links_.wiring.inputs(), {topology_.terminals[node].ejection.router}, [&](auto channel) {
            return links_.down[channel] && lasts(channel, topology_.channels[channel].from.router, node);
        });
    auto any = downward;
    for (const RouterId router : links_.from_the_top) {
        for (const Wiring::Link& link : links_.wiring.outputs()[router]) {
            if (!links_.up[link.channel] || !lasts(link.channel, router, node)) continue;
            any[router] = static_cast<Wiring::Distance>(std::min<unsigned>(any[router], any[link.peer] + 1U));
        }
    }
    return {any, downward};
}

void UpDownRouting::route(const Position& at, Hops& hops) const {
    const auto& [any, downward] = distances_[at.destination];
    const bool may_climb = at.state != going_down;
    const unsigned here = (may_climb ? any : downward)[at.router];
    if (here == 0)
        return hops.push_back({up_vcs_ | down_vcs_, topology_.terminals[at.destination].ejection.index});
    for (const auto& [channel, peer, port] : links_.wiring.outputs()[at.router]) {
        const bool climbs = may_climb && any[peer] + 1U == here && links_.up[channel];
        const bool descends = downward[peer] + 1U == here && links_.down[channel];
        if (!(climbs || descends) || !lasts(channel, at.router, at.destination)) continue;
        hops.push_back(descends ? Hop{down_vcs_, port, going_down} : Hop{up_vcs_, port});
    }
}

std::unique_ptr<Routing> make_up_down(const Topology& topology, const NetworkSpec& spec) {
    return std::make_unique<UpDownRouting>(topology, Lifetimes{topology}, spec.vcs);
}

}  // namespace weft
