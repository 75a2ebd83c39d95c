#include "platforms/soc/link_loads.hpp"

#include <fmt/format.h>

#include <weft/routing/random_dice.hpp>
#include <weft/routing/routings.hpp>
#include <weft/topology/topologies.hpp>

namespace weft {

LinkLoads::LinkLoads(const PlatformResult& result)
    : topology_{make_topology(result.plan.network)},
      routing_{make_routing(topology_, result.plan.network)},
      sampler_{topology_, *routing_},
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
    for (unsigned sample = 0; sample < samples; ++sample) {
        for (const std::size_t link : sampler_.draw(from, to, dice)) {
            links_[link].flits += static_cast<double>(flits) / samples;
            links_[link].by_device[device] += static_cast<double>(flits) / samples;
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

const LinkLoads::Link& LinkLoads::fullest() const {
    return *std::ranges::max_element(links_, {}, [&](const Link& link) { return utilization(link); });
}

}  // namespace weft
