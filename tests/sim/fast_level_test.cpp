#include <weft/fabric/network.hpp>
#include <weft/topology/topologies.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/isolated.hpp"
#include "tests/support/packets.hpp"
#include "tests/support/random_network.hpp"

namespace weft::test {
namespace {

using sc_core::SC_NS;
using sc_core::sc_time;

NetworkSpec fast(NetworkSpec spec = {}) {
    spec.timing = Timing::fast;
    return spec;
}

void check_levels_agree_at_zero_load(const NetworkSpec& spec, Random& random) {
    INFO(describe(spec));
    const NodeId nodes = make_topology(spec).nodes();
    std::vector<Packet> packets;
    for (Cycle created = 0; created < 20'000; created += 1000 + random.below(10)) {
        packets.push_back(
            packet_of(random.below(nodes), random.below(nodes), between(random, 1, 70), created));
    }
    const auto times = [&](const NetworkSpec& level) {
        std::vector<std::array<Cycle, 3>> all;
        for (const Packet& each : deliver(level, packets))
            all.push_back({each.injected, each.arrived, each.routers});
        return all;
    };
    CHECK(times(fast(spec)) == times(spec));
}

TEST_CASE("fast timing is exact at zero load, down to the shortest buffer that it accepts") {
    Random random{1, Random::Purpose::testbench, 0};
    for (unsigned trial = 0; trial < 25; ++trial) {
        NetworkSpec spec = random_network(random);
        RouterSpec& router = spec.router;
        spec.ring_channels = RingChannels::dateline;
        router.vc_allocator = router.switch_allocator = {};
        router.vc_release = VcRelease::tail_sent;
        router.staging = Staging::pipelined;
        const unsigned grant = router.switch_allocation_delay;
        spec.buffer = grant + router.traversal_delay + router.credit_delay +
                      std::max(2 * spec.link_latency + grant, 2 * spec.terminal_latency + 1);
        check_levels_agree_at_zero_load(spec, random);
    }
}

TEST_CASE("fast timing is exact at zero load on other topologies") {
    Random random{2, Random::Purpose::testbench, 0};
    for (const char* topology :
         {"bus:5", "crossbar:6", "butterfly:2,3", "tree:2,3", "cmesh:3x2,4", "mecs:3x3,2", "hypercube:4",
          "folded-torus:5x3", "hring:3x3", "flatfly:3x3,2"}) {
        check_levels_agree_at_zero_load({.topology = topology, .buffer = 16}, random);
    }
}

TEST_CASE("fast timing is exact at zero load across clocks and narrow links") {
    Random random{3, Random::Purpose::testbench, 0};
    for (const std::string parts :
         {"link_width: 4 B", "link_widths: {1-2: 5 B, 4-5: 8 B}", "domains: {routers: {0-2: 500 MHz}}",
          "domains: {routers: {4: 2 GHz}, nodes: {0-3: 250 MHz, 7: 2 GHz}}",
          "domains: {links: {3-4: 400 MHz}, routers: {5-8: 700 MHz}, synchronizer: 3}"}) {
        check_levels_agree_at_zero_load(parse_network("{topology: 'mesh:3x3', buffer: 80, " + parts + "}"),
                                        random);
    }
}

/// The mean latency of uniform traffic whose sources take turns to run a quantum ahead.
double latency_with_quantum(Cycle quantum) {
    return isolated([&] {
        Network network{"noc", fast({.topology = "mesh:4x4"})};
        std::vector<Random> randoms;
        std::vector<Cycle> due(16);
        for (NodeId node = 0; node < 16; ++node) randoms.emplace_back(1, Random::Purpose::testbench, node);
        const Geometric gap{0.05};
        double total = 0;
        double packets = 0;
        for (Cycle end = quantum; end <= 100'000; end += quantum) {
            for (NodeId node = 0; node < 16; ++node) {
                for (; due[node] < end; due[node] += 1 + gap(randoms[node]), ++packets) {
                    Packet packet = packet_of(node, randoms[node].below(16), 4, due[node]);
                    total += static_cast<double>(network.reserve(packet) - due[node]);
                }
            }
            network.level().run_until(end);
        }
        return total / packets;
    });
}

TEST_CASE("reservations see the same contention however far their callers run ahead") {
    const double in_step = latency_with_quantum(4);
    CHECK(in_step > 20);  // 19 without contention
    for (const Cycle quantum : {100, 1000, 100'000}) {
        CHECK(latency_with_quantum(quantum) == Approx(in_step).epsilon(0.03));
    }
}

TEST_CASE("a reservation far ahead holds up only those at its own time, and schedules nothing") {
    const auto latencies = isolated([] {
        Network network{"noc", fast()};
        nlohmann::json all;
        for (const Cycle created : {Cycle{1} << 40U, Cycle{0}, Cycle{1024}, Cycle{1024}}) {
            Packet packet = packet_of(0, 1, 4, created);
            all.push_back(network.reserve(packet) - created);
        }
        sc_core::sc_start();
        all.push_back(sc_core::sc_time_stamp().value());
        return all;
    });
    CHECK(latencies == nlohmann::json{13, 13, 13, 17, 0});
}

TEST_CASE("the fast level runs packets without SystemC events when it is alone") {
    const auto counts = isolated([] {
        Network network{"noc", fast()};
        Collector sink;
        for (Cycle created = 0; created < 10'000; ++created) {
            Packet packet = packet_of(created % 64, 0, 1, created);
            packet.sink = &sink;
            network.level().send(packet);
        }
        for (const Cycle end : {10, 5000, 20'000}) network.level().run_until(end);
        return nlohmann::json{sink.packets.size(), sc_core::sc_delta_count()};
    });
    CHECK(counts[0] == 10'000);
    CHECK(counts[1] < 20);
}

struct GatedSink : PacketSink {
    bool admit(const Packet& /*packet*/) override { return open; }
    void receive(const Packet& packet) override {
        arrivals.push_back({packet.arrived, sc_core::sc_time_stamp() / sc_time{1, SC_NS}});
    }

    bool open = true;
    nlohmann::json arrivals;
};

TEST_CASE("at the fast level a process gets its packets on time, or when it stops refusing them") {
    const bool in_slices = GENERATE(false, true);
    const auto arrivals = isolated([&] {
        Network network{"noc", fast()};
        GatedSink sink;
        sc_core::sc_spawn([&] {
            for (const bool open : {true, false}) {
                sc_core::wait(100, SC_NS);
                sink.open = open;
                Packet packet = packet_of(0, 1, 4, network.level().upcoming_cycle());
                packet.sink = &sink;
                network.level().send(packet);
            }
            sc_core::wait(100, SC_NS);
            sink.arrivals.push_back(network.level().blockage().size());
            sink.open = true;
            network.level().resume(1);
        });
        for (Cycle end = 7; in_slices && end < 400; end += 7) network.level().run_until(end);
        if (!in_slices) sc_core::sc_start();
        return sink.arrivals;
    });
    CHECK(arrivals == nlohmann::json{{114, 114}, 1, {301, 301}});
}

}  // namespace
}  // namespace weft::test
