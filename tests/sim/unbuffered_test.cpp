#include <deque>

#include <weft/core/random.hpp>
#include <weft/fabric/fabric.hpp>
#include <weft/router/throttle.hpp>
#include <weft/weft.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/isolated.hpp"
#include "tests/support/packets.hpp"

namespace weft::test {
namespace {

std::vector<Cycle> latencies(const std::string& settings, const std::vector<Packet>& packets) {
    std::vector<Cycle> result;
    for (const Packet& packet : deliver(parse_network("{" + settings + "}"), packets))
        result.push_back(packet.arrived - packet.created);
    return result;
}

using Cycles = std::vector<Cycle>;

TEST_CASE("bufferless routers and circuits have their zero-load latency to the cycle") {
    for (const unsigned link : {1U, 3U}) {
        std::vector<Packet> packets;
        Cycles bufferless;
        Cycles circuits;
        for (const NodeId destination : {0, 1, 7, 15}) {
            for (const unsigned flits : {1, 5, 20}) {
                packets.push_back(packet_of(0, destination, flits, 500 * packets.size()));
                const unsigned hops = destination % 4 + destination / 4;
                const unsigned wires = hops * link + 2;
                bufferless.push_back(2 * (hops + 1) + wires + flits);
                circuits.push_back(4 * (hops + 1) + 3 * wires + 2 + flits);
            }
        }
        const std::string settings =
            "topology: 'mesh:4x4', link_latency: " + std::to_string(link) + ", flow_control: ";
        for (const char* control : {"deflection", "minbd", "drop"})
            CHECK(latencies(settings + control, packets) == bufferless);
        CHECK(latencies(settings + "circuit", packets) == circuits);
    }
}

TEST_CASE("the loser of a contest is deflected, parked, or dropped and sent again") {
    // Both reach router 1 in cycle 5, and alone would take 8 cycles.
    const std::vector both{packet_of(0, 1, 1), packet_of(2, 1, 1)};
    CHECK(latencies("topology: 'line:3', flow_control: deflection", both) == Cycles{8, 8 + 2 * 3});
    CHECK(latencies("topology: 'line:3', flow_control: drop", both) == Cycles{8, 5 + 2 * 2 + 8});
    CHECK(latencies("topology: 'line:3', flow_control: minbd", both) == Cycles{8, 8});

    // One flit passes through router 1 as the other enters there, and both want the link to router 2.
    const auto total = [](const std::string& side_buffer) {
        const Cycles each = latencies("topology: 'line:3', flow_control: minbd, side_buffer: " + side_buffer,
                                      {packet_of(0, 2, 1), packet_of(1, 2, 1, 3)});
        return each[0] + each[1];
    };
    CHECK(total("4") == 11 + 8 + 2);
    CHECK(total("0") == 11 + 8 + 2 * 3);
}

TEST_CASE("the oldest flit, or the golden one, crosses a flood as if it were alone") {
    // In the first epoch, what node 0 sends in cycle 0 is golden.
    std::vector packets{packet_of(0, 63, 1)};
    for (NodeId node = 1; node < 64; ++node) {
        for (const NodeId destination : {63U, 63 - node})
            packets.push_back(packet_of(node, destination, 15, 1));
    }
    for (const std::string control : {"deflection", "minbd", "drop"}) {
        CAPTURE(control);
        CHECK(latencies("flow_control: " + control, packets).front() == 3 * 14 + 4 + 1);
    }
}

TEST_CASE("a standing circuit spares a stream its set-up, until it expires or another wants it") {
    const std::string settings = "topology: 'line:4', flow_control: circuit, circuit_hold: 1000";
    constexpr Cycle fresh = 4 * 4 + 3 * 5 + 2 + 4;
    constexpr Cycle standing = 4 + 5 + 4;
    CHECK(latencies(settings, {packet_of(0, 3, 4), packet_of(0, 3, 4, 500), packet_of(0, 3, 4, 2000)}) ==
          Cycles{fresh, standing, fresh});

    const Cycles shared =
        latencies(settings, {packet_of(0, 3, 4), packet_of(1, 2, 4, 100), packet_of(0, 3, 4, 300)});
    CHECK(shared[1] < 2 * fresh);
    CHECK(shared[2] >= fresh);
}

TEST_CASE("dropping delta networks pass Patel's share of first attempts") {
    double share = 1;
    for (unsigned stages = 1; stages <= 6; ++stages) {
        share = 1 - (1 - share / 2) * (1 - share / 2);
        const NodeId nodes = 1U << stages;
        const double measured = isolated([&] {
            Network network{
                "noc",
                parse_network("{flow_control: drop, topology: 'omega:" + std::to_string(nodes) + "'}")};
            Random random{1, Random::Purpose::testbench, stages};
            Collector sink;
            constexpr unsigned attempts = 1U << 16;
            for (unsigned round = 0; round < attempts / nodes; ++round) {
                for (NodeId node = 0; node < nodes; ++node) {
                    Packet packet = packet_of(node, random.below(nodes), 1, Cycle{1000} * round);
                    packet.sink = &sink;
                    network.level().send(packet);
                }
            }
            sc_core::sc_start();
            const auto at_once = [&](const Packet& packet) {
                return packet.arrived - packet.created == 3 * stages + 2;
            };
            return static_cast<double>(std::ranges::count_if(sink.packets, at_once)) / attempts;
        });
        CAPTURE(stages, measured, share);
        CHECK(std::abs(measured / share - 1) < 0.01);
    }
}

TEST_CASE("a throttle spaces flits at its rate, until the blocked cycles are 64 cycles old") {
    Throttle throttle{{.rate = 0.4, .threshold = 0.25}};
    throttle.blocked(0);
    const auto flits_between = [&](Cycle first, Cycle end) {
        unsigned flits = 0;
        for (Cycle now = first; now < end; ++now) {
            if (!throttle.allows(now)) continue;
            throttle.sent(now);
            ++flits;
        }
        return flits;
    };
    CHECK(flits_between(30, 70) == 16);
    flits_between(70, 94);
    CHECK(flits_between(94, 134) == 40);
}

TEST_CASE("a throttle slows blocked sources, and leaves a free one alone") {
    for (const std::string control : {"wormhole", "deflection", "minbd", "drop"}) {
        CAPTURE(control);
        const std::string plain = "topology: 'line:4', flow_control: " + control;
        const std::string throttled = plain + ", throttle: {rate: 0.1, threshold: 0.05}";
        const std::vector alone{packet_of(0, 3, 500)};
        CHECK(latencies(throttled, alone) == latencies(plain, alone));

        const std::vector crowd{packet_of(0, 3, 500), packet_of(1, 3, 500), packet_of(2, 3, 500)};
        CHECK(std::ranges::max(latencies(throttled, crowd)) > std::ranges::max(latencies(plain, crowd)));
    }
}

TEST_CASE("the five planes of the Tilera-like platform keep their classes apart") {
    const auto flits_by_plane = isolated([] {
        const std::string file = read_file(source_path("examples/tilera.yaml"));
        Network network{"noc", parse_network(file.substr(file.find("  topology:")))};
        Collector sink;
        for (const std::uint16_t virtual_network : {0, 1}) {
            Packet packet = packet_of(0, 63, 1 + virtual_network);
            packet.virtual_network = virtual_network;
            packet.sink = &sink;
            network.level().send(packet);
        }
        std::deque<MessagePort> ports;
        for (unsigned channel = 0; channel < 3; ++channel) {
            for (const NodeId node : {63, 0})
                ports.emplace_back(sc_core::sc_gen_unique_name("port"), network, node,
                                   MessageOptions{.channel = channel});
            // Two flits of header, and the rest data.
            sc_core::sc_spawn([&port = ports.back(), channel] {
                port.send(63, std::vector<std::uint8_t>(4 + 4 * channel));
            });
        }
        sc_core::sc_start();
        std::vector<std::uint64_t> flits;
        for (const Fabric* fabric : network.fabrics()) flits.push_back(fabric->flit_counts().ejected);
        return flits;
    });
    CHECK(flits_by_plane == nlohmann::json{1, 2, 3, 4, 5});
}

}  // namespace
}  // namespace weft::test
