#include <deque>

#include <weft/fabric/fabric.hpp>
#include <weft/fabric/process.hpp>
#include <weft/weft.hpp>

#include "testbenches/tlm/memory.hpp"
#include "testbenches/tlm/memory_tester.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/isolated.hpp"
#include "tests/support/packets.hpp"
#include "tests/support/topologies.hpp"

namespace weft::test {
namespace {

using nlohmann::json;

struct Scheme {
    const char* settings;
    const char* refusal = nullptr;  ///< The reason that a topology may give. Meshes and tori give none.
};

constexpr const char* no_way_out = "needs a link out for every flit";

constexpr auto schemes = std::to_array<Scheme>({
    {"flow_control: wormhole, buffer: 2"},
    {"flow_control: wormhole, throttle: {rate: 0.3}"},
    {"flow_control: cut-through, buffer: 7, bit_error_rate: 3e-4"},
    {"flow_control: store-and-forward, bit_error_rate: 1e-4, resend: end-to-end"},
    {"backpressure: on-off, buffer: 5, router: {organization: virtual-output-queues}"},
    {"backpressure: on-off, buffer: 5, bit_error_rate: 1e-4, resend: end-to-end"},
    {"backpressure: on-off, buffer: 6, bit_error_rate: 1e-3, router: {bypass: true}"},
    {"backpressure: ack-nack, buffer: 3, bit_error_rate: 1e-3"},
    {"backpressure: ack-nack, buffer: 2, router: {organization: crosspoint, queue: 1}"},
    {"buffer: 3, shared_buffer: 2, router: {vc_allocator: maximum-size, switch_allocator: pim}"},
    {"buffer: 2, router: {organization: output-queued, queue: 3}"},
    {"router: {input_speedup: 2, output_speedup: 2, internal_speedup: 1.3, switch_arbiter: matrix}"},
    {"bit_error_rate: 5e-4, buffer: 3"},
    {"backpressure: on-off, bit_error_rate: 5e-4, throttle: {rate: 0.5}"},
    {"flow_control: circuit"},
    {"flow_control: circuit, circuit_hold: 50, link_latency: 2"},
    {"flow_control: deflection", no_way_out},
    {"flow_control: deflection, buffer: 1, link_latency: 3, throttle: {rate: 0.2}", no_way_out},
    {"flow_control: minbd", no_way_out},
    {"flow_control: minbd, side_buffer: 1, throttle: {rate: 0.5}", no_way_out},
    {"flow_control: drop"},
    {"flow_control: drop, link_latency: 2, throttle: {rate: 0.4}"},
    {"planes: [cut-through, store-and-forward], buffer: 7"},
    {"planes: [wormhole, drop, circuit], vcs: 3, circuit_hold: 9"},
});

NetworkSpec spec_of(const Scheme& scheme, const std::string& topology, Clocking clocking = Clocking::gated) {
    NetworkSpec spec = parse_network("{topology: '" + topology + "', " + scheme.settings + "}");
    spec.clocking = clocking;
    return spec;
}

void expect(bool holds, const char* rule) {
    if (!holds) throw std::logic_error{rule};
}

/// Two bursts with a gap between them, far more than the network can carry and much of it for node 0.
std::vector<Packet> overload(NodeId nodes, PacketSink& sink) {
    Random random{nodes, Random::Purpose::testbench, 0};
    std::vector<Packet> packets(std::size_t{8} * nodes + 30);
    for (Packet& packet : packets) {
        packet = packet_of(random.below(nodes), random.chance(0.2) ? 0 : random.below(nodes),
                           1 + random.below(2 + random.below(6)),
                           random.below(10) + (random.chance(0.1) ? 400 : 0));
        packet.id = &packet - packets.data();
        packet.virtual_network = random.chance(0.7) ? 0 : 1 + random.below(2);
        packet.sink = &sink;
    }
    return packets;
}

void check_buffers(const InputBuffers& inputs, const RouterContext& context) {
    std::vector<unsigned> port_fills(inputs.lanes() / context.port_vcs + 1);
    for (unsigned word = 0; word < words_for(inputs.lanes()); ++word) {
        for (const unsigned index : BitsOf{inputs.occupied(word)}) {
            const unsigned lane = word * mask_bits + index;
            const unsigned in_port = port_fills[lane / context.port_vcs] += inputs.fill(lane);
            expect(inputs.fill(lane) <= context.lane_flits, "no buffer overflows");
            expect(in_port <= context.port_vcs * context.spec.buffer, "no shared buffer overflows");
        }
    }
}

void watch_buffers(Fabric& fabric) {
    spawn_method(sc_core::sc_gen_unique_name("watch"), fabric.clocks().domains().front()->settled(),
                 [&fabric] {
                     for (RouterId id = 0; id < fabric.topology().routers.size(); ++id)
                         check_buffers(fabric.router(id).inputs(), fabric.context());
                 });
}

/// When each packet left and arrived, or why the network was refused.
json history(const NetworkSpec& spec) {
    return isolated([&]() -> json {
        std::optional<Network> network;
        try {
            network.emplace("noc", spec);
        } catch (const InputError& error) {
            return error.what();
        }
        for (Fabric* fabric : network->fabrics()) watch_buffers(*fabric);
        Level& level = network->level();
        Collector sink;
        const std::vector<Packet> packets = overload(network->topology().nodes(), sink);
        std::uint64_t flits = 0;
        for (const Packet& packet : packets) {
            level.send(packet);
            flits += packet.flits;
        }
        for (Cycle end = 7; level.oldest_packet() != never; end += 7) {
            level.run_until(end);
            expect(level.blockage().empty(), "there is no deadlock");
            expect(end < 100 * flits, "there is no livelock");
        }
        expect(level.flit_counts().ejected == flits, "each flit leaves the network once");
        std::vector<std::array<Cycle, 2>> times(packets.size());
        for (const Packet& packet : sink.packets) {
            expect(times.at(packet.id)[1] == 0, "no packet arrives twice");
            times[packet.id] = {packet.injected, packet.arrived};
        }
        expect(sink.packets.size() == packets.size(), "every packet arrives");
        return times;
    });
}

TEST_CASE("every flow control drains an overload on every topology that accepts it, gated or free-running") {
    for (const Scheme& scheme : schemes) {
        for (std::size_t index = 0; index < small_topologies.size(); ++index) {
            const std::string topology = small_topologies[index];
            CAPTURE(scheme.settings, topology);
            const json gated = history(spec_of(scheme, topology));
            if (gated.is_string()) {
                CAPTURE(gated);
                REQUIRE(scheme.refusal != nullptr);
                CHECK(gated.get<std::string>().find(scheme.refusal) != std::string::npos);
                CHECK_FALSE((topology.starts_with("mesh") || topology.starts_with("torus")));
            } else if ((index + (&scheme - schemes.data())) % 8 == 0) {
                CHECK(history(spec_of(scheme, topology, Clocking::free_running)) == gated);
            }
        }
    }
}

/// Each node tests a window of its own, in one of two memories that soon refuse requests.
json memory_test(const NetworkSpec& spec, unsigned transactions) {
    return isolated([&] {
        constexpr std::uint32_t window = 512;
        Network network{"noc", spec};
        const NodeId nodes = network.topology().nodes();
        const std::uint64_t half = std::uint64_t{window} * nodes / 2;
        std::deque<Memory> memories;
        std::deque<TargetInterface<32>> exits;
        for (const NodeId node : {0U, 1U}) {
            TargetOptions options;
            options.queue = 1;
            memories.emplace_back(sc_core::sc_gen_unique_name("memory"), half,
                                  sc_core::sc_time{9, sc_core::SC_NS});
            exits
                .emplace_back(sc_core::sc_gen_unique_name("exit"), network, node,
                              AddressRange{node * half, half}, options)
                .socket.bind(memories.back().socket);
        }
        std::deque<MemoryTester> testers;
        std::deque<InitiatorInterface<32>> entries;
        for (NodeId node = 0; node < nodes; ++node) {
            testers.emplace_back(sc_core::sc_gen_unique_name("tester"),
                                 MemoryTestSpec{.base = std::uint64_t{node} * window,
                                                .size = window,
                                                .transactions = transactions,
                                                .longest_burst = 200,
                                                .seed = node});
            testers.back().socket.bind(
                entries.emplace_back(sc_core::sc_gen_unique_name("entry"), network, node).socket);
        }
        sc_core::sc_start();
        unsigned passed = 0;
        for (const MemoryTester& tester : testers) passed += tester.passed();
        return passed;
    });
}

TEST_CASE("TLM data stays right over every flow control") {
    for (const Scheme& scheme : schemes) {
        CAPTURE(scheme.settings);
        CHECK(memory_test(spec_of(scheme, "mesh:4x3"), 40) == 12 * 40);
    }
}

}  // namespace
}  // namespace weft::test
