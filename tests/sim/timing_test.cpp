#include <weft/analysis/latency_terms.hpp>
#include <weft/topology/topologies.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/packets.hpp"
#include "tests/support/random_network.hpp"

namespace weft::test {
namespace {

unsigned distance(const Grid& grid, NodeId source, NodeId destination) {
    unsigned hops = 0;
    for (const unsigned size : grid.sizes) {
        const unsigned apart =
            std::max(source % size, destination % size) - std::min(source % size, destination % size);
        hops += grid.wraps ? std::min(apart, size - apart) : apart;
        source /= size;
        destination /= size;
    }
    return hops;
}

Cycle latency_alone(const NetworkSpec& spec, NodeId source, NodeId destination, unsigned flits) {
    return deliver(spec, {packet_of(source, destination, flits)}).front().arrived;
}

/// The cycles between packets that follow each other in one virtual channel.
Cycle packet_interval(NetworkSpec spec, unsigned flits) {
    spec.topology = "line:3";
    spec.vcs = 1;
    const auto packets = deliver(spec, std::vector(20, packet_of(0, 2, flits)));
    return packets[19].arrived - packets[18].arrived;
}

TEST_CASE("zero-load latency equals the closed form") {
    Random random{1, Random::Purpose::testbench, 0};
    for (int trial = 0; trial < 400; ++trial) {
        NetworkSpec spec = random_network(random);
        spec.router.staging = Staging::pipelined;
        const Topology topology = make_topology(spec);
        std::vector<Packet> packets;
        for (Cycle created = 0; created < 50'000; created += 5000) {
            packets.push_back(packet_of(random.below(topology.nodes()), random.below(topology.nodes()),
                                        between(random, 1, 24), created));
        }
        for (const Packet& packet : deliver(spec, packets)) {
            INFO(describe(spec) << packet.source << " to " << packet.destination << ", flits "
                                << packet.flits);
            const unsigned hops = distance(topology.grid, packet.source, packet.destination);
            REQUIRE(packet.routers == hops + 1);
            REQUIRE(static_cast<double>(packet.arrived - packet.created) ==
                    zero_load_terms(spec, hops, packet.flits).total());
        }
    }
}

TEST_CASE("the default router takes four cycles a hop") {
    CHECK(latency_alone({}, 0, 0, 1) == 4 + 2);
    CHECK(latency_alone({}, 0, 63, 4) == 4 * 15 + 2 + 3);
}

TEST_CASE("stages that work in rounds give BookSim's latencies") {
    NetworkSpec spec;
    spec.router.staging = Staging::rounds;
    spec.router.traversal_delay = 2;
    CHECK(latency_alone(spec, 0, 7, 4) == 46);
    spec.router.traversal_delay = 3;
    CHECK(latency_alone(spec, 0, 7, 4) == 56);
    CHECK(latency_alone(spec, 0, 7, 1) == 50);
}

TEST_CASE("deep stages are pipelined: flows through one router do not delay each other") {
    NetworkSpec spec{.topology = "mesh:3x3", .buffer = 32};
    spec.router = {
        .route_delay = 3, .vc_allocation_delay = 3, .switch_allocation_delay = 3, .traversal_delay = 3};
    for (const Packet& packet :
         deliver(spec, {packet_of(3, 5, 9, 0), packet_of(1, 7, 9, 1), packet_of(5, 3, 9, 2)})) {
        CHECK(static_cast<double>(packet.arrived - packet.created) == zero_load_terms(spec, 2, 9).total());
    }
}

TEST_CASE("a virtual channel's packet rate follows the rule that frees it") {
    constexpr unsigned flits = 4;
    constexpr unsigned round_trip = 5;
    NetworkSpec spec;
    CHECK(packet_interval(spec, flits) == flits + 1);
    spec.router.speculative = true;
    CHECK(packet_interval(spec, flits) == flits);
    spec.router = {.route_delay = 1};
    CHECK(packet_interval(spec, flits) == flits + 2);
    spec.router = {.vc_release = VcRelease::tail_credit};
    CHECK(packet_interval(spec, flits) == flits + round_trip + 1);
    spec.router.credit_delay = 2;
    CHECK(packet_interval(spec, flits) == flits + round_trip + 2 + 1);
}

}  // namespace
}  // namespace weft::test
