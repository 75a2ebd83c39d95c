#include <algorithm>
#include <cmath>

#include <weft/analysis/analysis.hpp>
#include <weft/analysis/deadlock.hpp>
#include <weft/routing/routings.hpp>
#include <weft/topology/topologies.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/packets.hpp"
#include "tests/support/topologies.hpp"

namespace weft::test {
namespace {

/// Each routing that the topology accepts and that needs no file, with the fewest virtual channels for it.
std::vector<NetworkSpec> accepted_specs(const std::string& name) {
    const Topology topology = make_topology({.topology = name});
    std::vector<RoutingKind> kinds = topology.routings;
    kinds.insert(kinds.end(), routing_kinds().begin(), routing_kinds().end());
    std::vector<NetworkSpec> specs;
    for (const RoutingKind& kind : kinds) {
        NetworkSpec spec{.topology = name, .routing = kind.name.substr(0, kind.name.find(':')), .vcs = 64};
        const bool is_repeat =
            spec.routing == "xy" || std::ranges::count(specs, spec.routing, &NetworkSpec::routing) != 0;
        if (is_repeat || kind.name.ends_with(":FILE")) continue;
        const std::string reason = refusal([&] {
            const auto routing = make_routing(topology, spec);
            spec.vcs = routing->traits().classes;
            // How an adaptive routing breaks ties is not part of the analysis, so its links stay alike.
            spec.wire_reach = routing->is_oblivious() ? 2 : 0;
        });
        // The runs below have three virtual networks, and a port has 64 channels.
        if (reason.empty() && 3 * spec.vcs <= 64) specs.push_back(spec);
    }
    REQUIRE(std::ranges::count(specs, topology.usual_routing, &NetworkSpec::routing) == 1);
    return specs;
}

/// Packets for every pair of nodes, `rounds` times over, created `gap` cycles apart.
std::vector<Packet> all_pairs(NodeId nodes, unsigned rounds, unsigned flits, Cycle gap) {
    std::vector<Packet> packets;
    for (unsigned index = 0; index < rounds * nodes * nodes; ++index) {
        const NodeId source = index % nodes;
        packets.push_back(packet_of(source, (source + index / nodes) % nodes, flits, index * gap));
    }
    return packets;
}

/// The mean latency is exact where a pair has one latency, and otherwise within four standard errors.
void check_zero_load(const NetworkSpec& spec, NodeId nodes, double expected) {
    const unsigned pairs = nodes * nodes;
    const unsigned rounds = std::max(2U, 200 / pairs);
    const auto packets = deliver(spec, all_pairs(nodes, rounds, 1, 1000));
    const auto latency = [&](std::size_t index) {
        return static_cast<double>(packets[index].arrived - packets[index].created);
    };
    const auto count = static_cast<double>(packets.size());
    double mean = 0;
    double variance = 0;
    for (std::size_t index = 0; index < packets.size(); ++index) {
        mean += latency(index) / count;
        variance += std::pow(latency(index) - latency((index + pairs) % packets.size()), 2) / 2 / count;
    }
    CHECK(mean == Approx(expected).margin(4 * std::sqrt(variance / count)));
}

void check_every_routing(const std::string& name) {
    for (NetworkSpec spec : accepted_specs(name)) {
        CAPTURE(spec.topology, spec.routing, spec.vcs);
        const RoutedNetwork network{spec};
        if (!prove_deadlock_free(network.topology(), network.routing(), spec.vcs).is_free()) {
            const bool may_deadlock =
                spec.routing == "minimal" || spec.routing == "least-latency" ||
                (spec.routing == "threshold-ugal" && network.topology().kind == "dragonfly");
            CHECK(may_deadlock);
            continue;
        }
        const NodeId nodes = network.topology().nodes();
        const TrafficFigures analysed = analyze_traffic(network, uniform_matrix(nodes), {{1, 1}});
        check_zero_load(spec, nodes, analysed.zero_load.terms.total());

        // All at once, in packets longer than a buffer. deliver() throws unless the network drains.
        constexpr unsigned flits = 5;
        spec.buffer = 4;
        const unsigned rounds = std::max(1U, 24 / nodes);
        const auto packets = deliver(spec, all_pairs(nodes, rounds, flits, 0));
        const auto drained = static_cast<double>(std::ranges::max(packets, {}, &Packet::arrived).arrived);
        if (network.routing().is_oblivious())
            CHECK(rounds * nodes * flits / drained <= analysed.throughput.bound());
    }
}

TEST_CASE("every topology, with every routing that it accepts, is proved, drains and matches its analysis") {
    for (const char* name : small_topologies) check_every_routing(name);
}

TEST_CASE(
    "a graph from a file, with every routing that it accepts, is proved, drains and matches its analysis") {
    const ScratchFolder folder;
    check_every_routing("file:" + folder.write("kite",
                                               "router 0 node 0 2 node 1 router 1 3 router 4\n"
                                               "router 2 node 2 router 1 router 3 5\n"
                                               "router 3 node 3 router 4 router 5\n"
                                               "router 5 node 4\n"));
    check_every_routing("file:" +
                        folder.write("one_way.yaml",
                                     "nodes: {0: {router: 0}, 1: {router: 1}, 2: {router: 3}}\n"
                                     "links: [{from: 0, to: 1}, {from: 1, to: 2, latency: 4},\n"
                                     "        {between: [2, 3]}, {from: 3, to: 0}, {from: 3, to: 0}]\n"));
}

}  // namespace
}  // namespace weft::test
