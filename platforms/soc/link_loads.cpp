#include "platforms/soc/link_loads.hpp"

#include <fmt/format.h>

#include <bit>

#include <weft/routing/random_dice.hpp>
#include <weft/routing/routings.hpp>
#include <weft/topology/topologies.hpp>

namespace weft {

LinkLoads::LinkLoads(const PlatformResult& result)
    : topology_{make_topology(result.plan.network)},
      routing_{make_routing(topology_, result.plan.network)},
      cycles_{static_cast<double>(result.network.measured_cycles)} {
    add_links(result.plan.network);
    RandomDice dice{Random{result.plan.network.seed, Random::Purpose::routing, 0}};
    for (std::size_t device = 0; device < result.devices.size(); ++device) {
        if (!result.devices[device].flow) continue;
        const NodeId source = result.plan.devices[device].node;
        for (const auto& [target, use] : result.devices[device].flow->targets) {
            add_trips(device, source, result.plan.devices[target].node, use.request_flits, dice);
            add_trips(device, result.plan.devices[target].node, source, use.response_flits, dice);
        }
    }
    // The network's own counts are exact, and include coherence messages.
    for (std::size_t i = 0; i < topology_.channels.size(); ++i)
        links_[i].flits = static_cast<double>(result.network.links[i].flits);
}

void LinkLoads::add_links(const NetworkSpec& spec) {
    const auto speed = [&](double hertz, double usual) {
        return hertz != 0 ? hertz / spec.clock_hertz : usual;
    };
    const auto speed_of = [&](Port port) { return speed(topology_.routers[port.router].clock_hertz, 1); };
    for (const Channel& channel : topology_.channels) {
        const unsigned beats = channel.width_bytes == 0 ? 1 : (spec.flit_bytes - 1) / channel.width_bytes + 1;
        const double wires = speed(channel.clock_hertz, speed_of(channel.from)) / beats;
        channel_at_[{channel.from.router, channel.from.index}] = links_.size();
        links_.push_back({fmt::format("link {}-{}", channel.from.router, channel.to.router),
                          std::min({wires, speed_of(channel.from), speed_of(channel.to)})});
    }
    for (NodeId node = 0; node < topology_.nodes(); ++node) {
        const Terminal& terminal = topology_.terminals[node];
        const auto capacity = [&](Port port) {
            return std::min(speed_of(port), speed(terminal.clock_hertz, speed_of(port)));
        };
        links_.push_back({fmt::format("link from node {}", node), capacity(terminal.injection)});
        links_.push_back({fmt::format("link to node {}", node), capacity(terminal.ejection)});
    }
}

void LinkLoads::add_trips(std::size_t device, NodeId from, NodeId to, std::uint64_t flits, Dice& dice) {
    constexpr unsigned samples = 32;
    const auto charge = [&](std::size_t link) {
        links_[link].flits += static_cast<double>(flits) / samples;
        links_[link].by_device[device] += static_cast<double>(flits) / samples;
    };
    Hops hops;
    for (unsigned sample = 0; sample < samples; ++sample) {
        charge(topology_.channels.size() + 2 * std::size_t{from});
        charge(topology_.channels.size() + 2 * std::size_t{to} + 1);
        Port input = topology_.terminals[from].injection;
        Position at{.destination = to, .state = routing_->start(from, to, dice)};
        for (std::size_t step = 0; step < topology_.channels.size(); ++step) {
            at.router = input.router;
            at.input = static_cast<std::uint16_t>(input.index);
            hops.clear();
            routing_->route(at, hops);
            const Hop& hop = hops[dice.roll(static_cast<std::uint32_t>(hops.size()))];
            const auto channel = channel_at_.find({at.router, hop.port});
            if (channel == channel_at_.end()) break;
            charge(channel->second);
            input = topology_.channels[channel->second].to;
            at.state = hop.state;
            at.vc = static_cast<std::uint16_t>(std::countr_zero(hop.vcs));
        }
    }
}

const LinkLoads::Link& LinkLoads::fullest_for(std::size_t device) const {
    constexpr double clearly = 1.02;
    const Link* fullest = nullptr;
    for (const Link& link : links_) {
        if (!link.by_device.contains(device)) continue;
        if (fullest == nullptr || utilization(link) > clearly * utilization(*fullest)) fullest = &link;
    }
    return *fullest;
}

}  // namespace weft
