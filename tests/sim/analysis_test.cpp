#include <weft/analysis/analysis.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/packets.hpp"

namespace weft::test {
namespace {

/// The mean over one packet for each pair of nodes, each alone in the network.
double simulated_zero_load(const NetworkSpec& spec, NodeId nodes, unsigned flits) {
    std::vector<Packet> packets;
    for (NodeId pair = 0; pair < nodes * nodes; ++pair)
        packets.push_back(packet_of(pair / nodes, pair % nodes, flits, Cycle{pair} * 4000));
    double sum = 0;
    for (const Packet& packet : deliver(spec, packets))
        sum += static_cast<double>(packet.arrived - packet.created);
    return sum / (nodes * nodes);
}

ZeroLoad analysed_zero_load(const RoutedNetwork& network, unsigned flits) {
    return analyze_traffic(network, uniform_matrix(network.topology().nodes()), {{flits, 1}}).zero_load;
}

TEST_CASE("the analysis gives the simulator's zero-load latency, with uneven links and short buffers") {
    NetworkSpec spec;
    spec.topology =
        GENERATE("mesh:3x4", "torus:3x5", "tree:2,4", "omega:8", "mecs:3x3,2", "dragonfly:1,3,1", "bus:5");
    spec.wire_reach = 0.7;
    spec.buffer = GENERATE(2, 6, 32);
    spec.router.route_delay = spec.buffer == 6 ? 2 : 0;
    const unsigned flits = GENERATE(1, 14, 27);
    INFO(spec.topology << ", buffer " << spec.buffer << ", flits " << flits);
    const RoutedNetwork network{spec};
    const ZeroLoad analysed = analysed_zero_load(network, flits);
    CHECK(analysed.exact);
    CHECK(analysed.terms.total() == Approx(simulated_zero_load(spec, network.topology().nodes(), flits)));
}

TEST_CASE("with narrow links or several clocks the analysis is an estimate, and a close one") {
    const std::string settings =
        GENERATE("link_width: 4 B", "domains: {routers: {0-3: 500 MHz}}", "domains: {links: {1-2: 500 MHz}}");
    INFO(settings);
    const NetworkSpec spec = parse_network("{topology: 'mesh:4x2', " + settings + "}");
    const ZeroLoad analysed = analysed_zero_load(RoutedNetwork{spec}, 4);
    CHECK(!analysed.exact);
    CHECK(analysed.terms.total() == Approx(simulated_zero_load(spec, 8, 4)).epsilon(0.1));
}

TEST_CASE("a virtual channel carries a bufferful in each round trip of a credit") {
    const NetworkSpec spec{.topology = "line:2", .vcs = 1, .buffer = GENERATE(2U, 7U), .link_latency = 6};
    const auto arrival = [&](unsigned flits) {
        return static_cast<double>(deliver(spec, {packet_of(0, 1, flits)})[0].arrived);
    };
    const double rate = 140 / (arrival(280) - arrival(140));
    CHECK(rate == Approx(spec.buffer / (2 * 6 + 3.0)));
    CHECK(analyze_traffic(RoutedNetwork{spec}, permutation_matrix({1, 0}), {{1, 1}}).throughput.bound() ==
          Approx(rate));
}

}  // namespace
}  // namespace weft::test
