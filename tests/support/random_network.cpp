#include "tests/support/random_network.hpp"

#include <fmt/format.h>

#include <weft/config/network_settings.hpp>
#include <weft/routing/routings.hpp>
#include <weft/topology/topologies.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/topologies.hpp"

namespace weft::test {
namespace {

unsigned usually(Random& random, unsigned usual, unsigned most) {
    return random.chance(0.5) ? usual : between(random, usual, most);
}

AllocatorSpec random_allocator(Random& random) {
    return {static_cast<AllocatorKind>(random.below(3)), usually(random, 1, 3)};
}

}  // namespace

NetworkSpec random_network(Random& random) {
    NetworkSpec spec;
    const bool torus = random.chance(0.5);
    const unsigned dimensions = between(random, 1, 3);
    spec.topology = torus ? "torus:" : "mesh:";
    for (unsigned dimension = 0; dimension < dimensions; ++dimension) {
        spec.topology += (dimension == 0 ? "" : "x") + std::to_string(between(random, 1, 9 / dimensions + 1));
    }
    const auto ring_channels = static_cast<RingChannels>(random.below(3));
    if (torus) spec.ring_channels = ring_channels;
    spec.vcs = random.chance(0.2) ? between(random, 14, 21) : between(random, torus ? 2 : 1, 4);
    spec.buffer = between(random, 1, 12);
    spec.link_latency = usually(random, 1, 6);
    spec.terminal_latency = usually(random, 1, 4);
    spec.router = {.route_delay = usually(random, 0, 3),
                   .vc_allocation_delay = usually(random, 1, 4),
                   .switch_allocation_delay = usually(random, 1, 3),
                   .traversal_delay = usually(random, 1, 4),
                   .credit_delay = usually(random, 0, 3),
                   .speculative = random.chance(0.3),
                   .vc_allocator = random_allocator(random),
                   .switch_allocator = random_allocator(random),
                   .vc_release = random.chance(0.3) ? VcRelease::tail_credit : VcRelease::tail_sent,
                   .staging = random.chance(0.3) ? Staging::rounds : Staging::pipelined};
    spec.seed = random.below(1000);
    return spec;
}

void add_random_domains(Random& random, NetworkSpec& spec) {
    const Topology topology = make_topology(spec);
    const auto hertz = [&] { return std::array{4e8, 5e8, 7.3e8, 2e9}.at(random.below(4)); };
    const RouterId router = random.below(topology.routers.size());
    const NodeId node = random.below(topology.nodes());
    spec.domains = {{{0, router, hertz()}}, {{node, node, hertz()}}, {}, between(random, 1, 3)};
    for (int links = 0; links < 2 && !topology.channels.empty(); ++links) {
        const Channel& channel = topology.channels[random.below(topology.channels.size())];
        if (random.chance(0.5))
            spec.domains.links.push_back({channel.from.router, channel.to.router, hertz()});
        spec.link_widths.push_back({channel.from.router, channel.to.router, between(random, 3, 16)});
    }
}

NetworkSpec random_routed_network(Random& random) {
    const auto any_of = [&](const auto& items) { return items[random.below(items.size())]; };
    const std::string routing = split(any_of(routing_kinds()).name, ":").front();
    if (routing == "table" || routing == "source") return random_routed_network(random);
    for (;;) {
        NetworkSpec spec = random_network(random);
        if (random.chance(0.4)) {
            spec.topology = any_of(small_topologies);
            spec.ring_channels = RingChannels::dateline;
        }
        spec.routing = routing;
        spec.selection = static_cast<SelectionPolicy>(random.below(4));
        if (routing == "minimal" || random.chance(0.1)) spec.recovery = between(random, 1, 30);
        const Topology topology = make_topology(spec);
        for (int count = random.chance(0.3) && !topology.channels.empty() ? 2 : 0; count > 0; --count) {
            const Channel link = any_of(topology.channels);
            spec.failed_links.push_back(
                fmt::format("{}-{}@{}", link.from.router, link.to.router, random.below(100)));
        }
        if (refusal([&] { make_routing(topology, spec); }).empty()) return spec;
    }
}

std::string describe(NetworkSpec spec) {
    std::string text;
    const Settings settings = network_settings(spec);
    for (const Setting& setting : settings.all()) text += setting.key + "=" + setting.field.show() + " ";
    return text;
}

}  // namespace weft::test
