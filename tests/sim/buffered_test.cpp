#include <cmath>
#include <deque>
#include <map>

#include <weft/core/random.hpp>
#include <weft/fabric/fabric.hpp>
#include <weft/weft.hpp>

#include "testbenches/tlm/memory.hpp"
#include "testbenches/tlm/memory_tester.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/isolated.hpp"
#include "tests/support/packets.hpp"

namespace weft::test {
namespace {

using nlohmann::json;
using std::to_string;

NetworkSpec spec_of(const std::string& topology, const std::string& settings) {
    return parse_network("{topology: '" + topology + "', " + settings + "}");
}

/// Always has a packet, for one node or for any.
struct Flood final : PacketSource, PacketSink {
    Flood(NodeId node, NodeId nodes, unsigned flits, std::optional<NodeId> target)
        : random{1, Random::Purpose::testbench, node},
          next{packet_of(node, 0, flits)},
          nodes{nodes},
          target{target} {
        next.sink = this;
        set_due(0);
    }

    Packet take() override {
        next.destination = target ? *target : random.below(nodes);
        return next;
    }
    void receive(const Packet& /*packet*/) override {}

    Random random;
    Packet next;
    NodeId nodes;
    std::optional<NodeId> target;
};

/// Flits per cycle and sender: from every node to any, or from node 0 alone to `target`.
double throughput(const NetworkSpec& spec, unsigned flits, Cycle cycles, std::optional<NodeId> target = {}) {
    return isolated([&] {
        Network network{"noc", spec, 1};
        const NodeId nodes = network.topology().nodes();
        Level& level = network.level();
        std::deque<Flood> floods;
        for (NodeId node = 0; node < (target ? 1 : nodes); ++node) {
            level.attach(node, floods.emplace_back(node, nodes, flits, target));
        }
        level.run_until(cycles / 4);
        const std::uint64_t before = level.flit_counts().ejected;
        level.run_until(cycles / 4 + cycles);
        return static_cast<double>(level.flit_counts().ejected - before) /
               static_cast<double>(cycles * floods.size());
    });
}

double crossbar(unsigned ports, const std::string& settings, Cycle cycles = 40'000) {
    return throughput(spec_of("crossbar:" + to_string(ports), settings), 1, cycles);
}

Cycle latency(const std::string& settings, NodeId hops, unsigned flits) {
    return deliver(spec_of("line:8", settings), {packet_of(0, hops, flits)}).front().arrived;
}

std::string refusal_of(const std::string& topology, const std::string& settings) {
    return isolated([&] {
        return refusal([&] { const Network network{"noc", spec_of(topology, settings)}; });
    });
}

TEST_CASE("each buffered router and link has its zero-load latency, to the cycle") {
    const unsigned hops = GENERATE(0U, 1U, 7U);
    const unsigned flits = GENERATE(1U, 4U, 8U);
    CAPTURE(hops, flits);
    const auto with_hop_of = [&](unsigned cycles) { return cycles * (hops + 1) + 2 + (flits - 1); };
    for (const char* settings :
         {"flow_control: cut-through", "backpressure: on-off", "backpressure: ack-nack", "shared_buffer: 7",
          "bit_error_rate: 1e-15", "bit_error_rate: 1e-15, resend: end-to-end",
          "router: {organization: virtual-output-queues}", "router: {organization: output-queued}",
          "router: {organization: crosspoint}", "router: {input_speedup: 2, output_speedup: 2}",
          "router: {vc_allocator: pim, switch_allocator: wavefront}"}) {
        CAPTURE(settings);
        CHECK(latency(settings, hops, flits) == with_hop_of(4));
    }
    CHECK(latency("flow_control: store-and-forward", hops, flits) == with_hop_of(4 + flits - 1));
    CHECK(latency("router: {bypass: true}", hops, flits) == with_hop_of(2));
    CHECK(latency("router: {organization: crosspoint, route_delay: 2, traversal_delay: 2}", hops, flits) ==
          with_hop_of(7));
}

TEST_CASE("internal speed-up gives BookSim's latencies") {
    CHECK(latency("router: {internal_speedup: 1.5}", 7, 4) == 29);
    CHECK(latency("router: {internal_speedup: 2}", 7, 4) == 29);
    CHECK(latency("router: {internal_speedup: 3}", 7, 4) == 21);
}

TEST_CASE("one queue at each input saturates at Karol's limits") {
    for (const auto& [ports, limit] : std::map<unsigned, double>{{2, 0.75}, {4, 0.6553}, {8, 0.6184}}) {
        CHECK(crossbar(ports, "vcs: 1, router: {speculative: true}") == Approx(limit).epsilon(0.01));
    }
}

TEST_CASE("queues by output carry the full load") {
    CHECK(crossbar(8, "vcs: 1, router: {organization: output-queued, queue: 1024}", 60'000) > 0.99);
    CHECK(crossbar(8, "vcs: 1, router: {organization: crosspoint, queue: 128}", 100'000) > 0.99);
    CHECK(crossbar(
              8,
              "vcs: 1, buffer: 1024, router: {organization: virtual-output-queues, switch_allocator: islip}",
              100'000) > 0.98);
}

TEST_CASE("one pass of parallel iterative matching leaves an input idle if no output picks it") {
    const double matched = 1 - std::pow(1 - 1.0 / 8, 8);
    CHECK(crossbar(
              8, "vcs: 1, buffer: 4096, router: {organization: virtual-output-queues, switch_allocator: pim}",
              20'000) == Approx(matched).epsilon(0.01));
}

TEST_CASE("each speed-up lets a switch carry more") {
    const double plain = crossbar(8, "vcs: 4", 10'000);
    for (const std::string speedup : {"input_speedup: 2", "output_speedup: 2", "internal_speedup: 1.5"}) {
        CAPTURE(speedup);
        CHECK(crossbar(8, "vcs: 4, router: {" + speedup + "}", 10'000) > plain + 0.01);
    }
}

TEST_CASE("a virtual channel carries at most its buffer in each round trip") {
    constexpr double round_trip = 2 * 6 + 3;
    const auto stream = [](const std::string& settings) {
        return throughput(spec_of("line:2", "link_latency: 6, " + settings), 60'000, 6000, 1);
    };
    for (const unsigned buffer : {6U, 10U, 15U, 20U}) {
        for (const std::string backpressure : {"credit", "ack-nack"}) {
            CAPTURE(buffer, backpressure);
            CHECK(stream("buffer: " + to_string(buffer) + ", backpressure: " + backpressure) ==
                  Approx(std::min(1.0, buffer / round_trip)).epsilon(0.005));
        }
    }
    // It keeps 2 flits, and may borrow 1 from each of the 4 channels.
    CHECK(stream("buffer: 3, shared_buffer: 1") == Approx((2 + 4) / round_trip).epsilon(0.005));
    CHECK(stream("buffer: 30, backpressure: on-off") == 1);
    CHECK(stream("buffer: 15, backpressure: on-off") < 0.6);
}

/// Refuses packets until it is opened.
struct Gate final : Collector {
    bool admit(const Packet& /*packet*/) override { return open; }

    bool open = false;
};

/// Sends from node 0 to a node 1 that refuses at first. Reports the fill of router 1's input from router 0,
/// and that link's gauges, when all has come to rest.
json blocked(const std::string& settings, unsigned flits) {
    return isolated([&] {
        Network network{"noc", spec_of("line:2", settings), 1};
        Fabric& fabric = network.fabric();
        Gate gate;
        Packet packet = packet_of(0, 1, flits);
        packet.sink = &gate;
        for (int i = 0; i < 30; ++i) fabric.send(packet);
        sc_core::sc_start();
        const auto& channels = network.topology().channels;
        const std::size_t link = channels[0].from.router == 0 ? 0 : 1;
        json seen{{"fill", fabric.router(1).inputs().fill(channels[link].to.index * network.spec().vcs)},
                  {"blocked", !fabric.blockage().empty()}};
        for (const Gauge& gauge : fabric.channel_link(link).gauges()) seen[gauge.name] = gauge.read();
        gate.open = true;
        fabric.resume(1);
        sc_core::sc_start();
        seen["delivered"] = gate.packets.size();
        return seen;
    });
}

TEST_CASE("a blocked stream fills buffers as its mechanism says, falls silent, and resumes") {
    const auto check = [](const std::string& settings, unsigned flits, const json& expected) {
        CAPTURE(settings);
        json seen = blocked(settings, flits);
        CHECK(seen["blocked"] == true);
        CHECK(seen["delivered"] == 30);
        for (const auto& item : expected.items()) CHECK(seen[item.key()] == item.value());
    };
    check("vcs: 1", 5, {{"fill", 8}});
    check("vcs: 1, flow_control: cut-through", 5, {{"fill", 5}});
    check("vcs: 1, flow_control: store-and-forward", 3, {{"fill", 6}});
    // The flits that are under way when the signal goes off fill the buffer to the last slot.
    check("vcs: 1, buffer: 20, link_latency: 3, backpressure: on-off", 200, {{"fill", 20}, {"on", 0}});
    check("vcs: 1, backpressure: ack-nack", 200, {{"fill", 8}, {"nacks", 1}});
    check("vcs: 4, shared_buffer: 6", 200, {{"fill", 2 + 4 * 6}, {"pool", 0}});
    check("vcs: 1, router: {organization: virtual-output-queues}", 5, json::object());
}

TEST_CASE("link errors cost what go-back-N and whole packets must") {
    const double damaged = 1 - std::pow(1 - 4e-4, 128);
    // The slow link is the bottleneck. Each error wastes the flits sent until its nack is heard.
    constexpr double wasted = 2 * 20 + 2;
    CHECK(throughput(spec_of("line:2", "link_latency: 20, buffer: 256, bit_error_rate: 4e-4"), 60'000,
                     200'000, 1) == Approx((1 - damaged) / (1 - damaged + wasted * damaged)).epsilon(0.03));
    // The source sends a flit in every cycle, and a packet counts if its 4 flits survive 3 links.
    CHECK(throughput(spec_of("line:2", "bit_error_rate: 4e-4, resend: end-to-end"), 4, 200'000, 1) ==
          Approx(std::pow(1 - damaged, 4 * 3)).epsilon(0.02));
}

/// When the packets of a heavy burst arrive. Throws if the network locks.
json burst(const NetworkSpec& spec) {
    return isolated([&] {
        Network network{"noc", spec, 1};
        Level& level = network.level();
        const NodeId nodes = network.topology().nodes();
        Random random{5, Random::Purpose::testbench, 0};
        Collector sink;
        std::vector<Cycle> arrivals(std::size_t{60} * nodes);
        for (std::size_t id = 0; id < arrivals.size(); ++id) {
            Packet packet =
                packet_of(random.below(nodes), random.below(nodes), 1 + random.below(4), random.below(20));
            packet.id = id;
            packet.sink = &sink;
            level.send(packet);
        }
        for (Cycle end = 100; end < 100'000 && level.oldest_packet() != never; end += 100)
            level.run_until(end);
        if (sink.packets.size() != arrivals.size()) throw std::logic_error{"packets are stuck"};
        for (const Packet& packet : sink.packets) arrivals.at(packet.id) = packet.arrived;
        return arrivals;
    });
}

TEST_CASE("bubbles keep rings of one virtual channel from deadlock") {
    for (const char* topology : {"ring:16", "uniring:8", "torus:8x8"}) {
        CAPTURE(topology);
        CHECK_THROWS_WITH(
            burst(spec_of(topology, "vcs: 1, flow_control: cut-through, ring_channels: shared")),
            mentions("stuck"));
        CHECK_NOTHROW(burst(spec_of(topology, "vcs: 1, flow_control: cut-through")));
        CHECK_NOTHROW(burst(spec_of(topology,
                                    "vcs: 2, buffer: 12, flow_control: store-and-forward, ring_channels: "
                                    "bubble, router: {packet_slots: 3}")));
    }
}

TEST_CASE("buffered routers work with other routings, arbitration and links, however they are clocked") {
    for (const char* settings :
         {"flow_control: cut-through, routing: adaptive, buffer: 4",
          "flow_control: store-and-forward, routing: odd-even, arbitration: age",
          "flow_control: cut-through, routing: minimal, recovery: 20, router: {speculative: true}",
          "backpressure: on-off, routing: west-first, selection: random, router: {internal_speedup: 2.5}",
          "backpressure: on-off, buffer: 9, router: {bypass: true, traversal_delay: 2, credit_delay: 2}",
          "backpressure: ack-nack, link_width: 4 B, bit_error_rate: 1e-3, buffer: 3",
          "bit_error_rate: 2e-4, resend: end-to-end, link_width: 8 B, domains: {routers: {0-7: 700 MHz}}",
          "routing: adaptive, selection: regional, router: {bypass: true, vc_allocation_delay: 3}",
          "routing: valiant, arbitration: age, router: {organization: virtual-output-queues}",
          "routing: o1turn, arbitration: age, router: {organization: output-queued, queue: 2}",
          "fail_link: 5-6, routing: up-down, router: {organization: crosspoint, vc_release: tail-credit}",
          "routing: planar-adaptive, selection: better-of-two, arbitration: local-age",
          "routing: adaptive, router: {speculative: true, piggyback: true, speculation_check: none}",
          ("shared_buffer: 6, shared_buffer_policy: halving, "
           "router: {prefer_empty_vcs: true, hold_switch: true}"),
          "router: {staging: rounds, traversal_delay: 3, route_delay: 2, internal_speedup: 1.5, queue: 1}",
          "arbitration: age, router: {speculative: true, input_speedup: 2, switch_allocator: wavefront}"}) {
        CAPTURE(settings);
        NetworkSpec spec = spec_of("mesh:4x4", settings);
        const auto gated = burst(spec);
        spec.clocking = Clocking::free_running;
        CHECK(burst(spec) == gated);
    }
}

TEST_CASE("TLM bursts are cut to fit a buffer that must hold a whole packet") {
    const auto tested = [](unsigned buffer) {
        return isolated([&]() -> json {
            Network network{
                "noc", spec_of("line:2", "flow_control: store-and-forward, buffer: " + to_string(buffer))};
            std::optional<InitiatorInterface<32>> entry;
            const std::string reason = refusal([&] { entry.emplace("entry", network, 0); });
            if (!entry) return reason;
            TargetInterface<32> exit{"exit", network, 1, {0, 512}};
            Memory memory{"memory", 512, sc_core::SC_ZERO_TIME};
            MemoryTester tester{"tester", {.size = 512, .transactions = 50, .longest_burst = 200}};
            tester.socket.bind(entry->socket);
            exit.socket.bind(memory.socket);
            sc_core::sc_start();
            return tester.passed();
        });
    };
    CHECK(tested(2) == 50);
    CHECK_THAT(tested(1).get<std::string>(), mentions("raise --buffer"));
}

TEST_CASE("buffered mechanisms that cannot work are refused with the reason") {
    for (const auto& [settings, reason] : std::map<std::string, std::string>{
             {"backpressure: on-off, buffer: 4", "use --buffer 5 or more"},
             {"backpressure: on-off, link_width: 4 B", "narrower than a flit"},
             {"backpressure: ack-nack, domains: {routers: {0: 2 GHz}}", "crosses clocks"},
             {"backpressure: on-off, flow_control: cut-through", "must know how full"},
             {"backpressure: ack-nack, routing: adaptive", "escape channels"},
             {"backpressure: on-off, timing: fast", "fast timing cannot honour"},
             {"backpressure: on-off, flow_control: deflection", "has no effect"},
             {"shared_buffer: 8", "a flit of its own"},
             {"resend: end-to-end", "nothing is ever damaged"},
             {"bit_error_rate: 0.01", "more than half"},
             {"shared_buffer_limit: 9", "no effect while it is 0"},
             {"vc_counts: 2", "one for each of network.first_vcs"},
             {"router: {piggyback: true}", "only with speculation"},
             {"router: {priority_donation: true}", "ranks packets"},
             {"routing: adaptive, selection: better-of-two", "chooses only once"},
             {"router: {packet_slots: 3}", "only bubble"},
             {"router: {queue: 3}", "only output-queued"},
             {"router: {bypass: true, route_delay: 1}", "route_delay to 0"},
             {"router: {bypass: true, input_speedup: 2}", "choose one"},
             {"router: {input_speedup: 16}", "raise --vcs"},
             {"router: {organization: crosspoint, switch_allocator: pim}", "not matched"},
             {"router: {organization: output-queued}, routing: odd-even", "cannot adapt"},
             {"router: {switch_allocator: islip, switch_arbiter: matrix}", "choice of arbiter"},
             {"router: {vc_allocator: pim}, arbitration: age", "no ages"}}) {
        CAPTURE(settings);
        CHECK_THAT(refusal_of("mesh:4x4", settings), mentions(reason));
    }
    CHECK_THAT(refusal_of("ring:8", "ring_channels: bubble"), mentions("use --flow-control cut-through"));
    CHECK_THAT(refusal_of("hring:4x4", "ring_channels: bubble, flow_control: cut-through"),
               mentions("is for a ring"));
    CHECK_THAT(refusal_of("crossbar:256", "router: {organization: crosspoint}"), mentions("lower --vcs"));
}

}  // namespace
}  // namespace weft::test
