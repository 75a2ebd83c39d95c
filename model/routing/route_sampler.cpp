#include <weft/routing/route_sampler.hpp>

#include <bit>

namespace weft {

RouteSampler::RouteSampler(const Topology& topology, const Routing& routing)
    : topology_{topology}, routing_{routing} {
    for (std::size_t i = 0; i < topology.channels.size(); ++i)
        channel_at_[{topology.channels[i].from.router, topology.channels[i].from.index}] = i;
}

std::vector<std::size_t> RouteSampler::draw(NodeId from, NodeId to, Dice& dice) const {
    const std::size_t channels = topology_.channels.size();
    std::vector<std::size_t> route{channels + 2 * std::size_t{from}, channels + 2 * std::size_t{to} + 1};
    if (routing_.lifetime(from) == 0 || routing_.lifetime(to) == 0) return route;
    Port input = topology_.terminals[from].injection;
    Position at{.destination = to, .state = routing_.start(from, to, dice)};
    Hops hops;
    for (std::size_t step = 0; step < channels; ++step) {
        at.router = input.router;
        at.input = static_cast<std::uint16_t>(input.index);
        hops.clear();
        routing_.route(at, hops);
        const Hop& hop = hops[dice.roll(static_cast<std::uint32_t>(hops.size()))];
        const auto channel = channel_at_.find({at.router, hop.port});
        if (channel == channel_at_.end()) break;
        route.push_back(channel->second);
        input = topology_.channels[channel->second].to;
        at.state = hop.state;
        at.vc = static_cast<std::uint16_t>(std::countr_zero(hop.vcs));
    }
    return route;
}

}  // namespace weft
