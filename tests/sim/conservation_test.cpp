#include <deque>
#include <map>

#include <weft/fabric/fabric.hpp>
#include <weft/fabric/network.hpp>
#include <weft/fabric/process.hpp>
#include <weft/topology/topologies.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/isolated.hpp"
#include "tests/support/packets.hpp"
#include "tests/support/random_network.hpp"

namespace weft::test {
namespace {

void expect(bool holds, const char* rule) {
    if (!holds) throw std::logic_error{rule};
}

Cycle cycle_at(Ticks time) {
    return time / sc_core::sc_time{1, sc_core::SC_NS}.value();
}

/// Keeps its own books on one link, from the flits and credits that it sees, and holds both ends to them.
class LinkAudit final : public LinkObserver {
public:
    struct Ends {
        const OutputVcs& sender;
        unsigned output;
        const InputBuffers& receiver;
        unsigned input;
    };

    LinkAudit(Link& link, Ends ends, unsigned credit_cycles, const RouterContext& context)
        : ends_{ends}, credit_cycles_{credit_cycles}, context_{context}, channels_(context.port_vcs) {
        link.observe(*this);
    }

    void check(Cycle now) {
        for (unsigned vc = 0; vc < channels_.size(); ++vc) {
            Channel& channel = channels_[vc];
            std::erase_if(channel.flits, [&](Cycle arrives) { return arrives <= now; });
            std::erase_if(channel.credits, [&](Cycle arrives) { return arrives <= now; });
            const std::size_t slots = ends_.sender.credits(ends_.output, vc) + channel.flits.size() +
                                      ends_.receiver.fill(ends_.input * context_.port_vcs + vc) +
                                      channel.credits.size();
            expect(slots == context_.spec.buffer,
                   "credits, flits under way and buffered flits add up to the buffer");
        }
    }

    std::map<std::uint64_t, unsigned> flits_of_packet;

private:
    struct Channel {
        std::deque<Cycle> flits;
        std::deque<Cycle> credits;
        std::optional<std::uint64_t> packet;
    };

    void flit_sent(unsigned vc, Flit flit, const Passage& passage) override {
        const Cycle enters = cycle_at(passage.on_wire.begin);
        const Packet& packet = context_.packets[flit.packet];
        Channel& channel = channels_.at(vc);
        expect(enters > last_entry_, "a link carries one flit per cycle");
        expect(vc / context_.spec.vcs == packet.virtual_network, "a packet stays in its virtual network");
        expect(channel.packet.value_or(packet.id) == packet.id, "packets do not mix in a virtual channel");
        expect(flit.behind + ++flits_of_packet[packet.id] == packet.flits, "each flit passes once, in order");
        last_entry_ = enters;
        channel.packet = flit.is_tail() ? std::nullopt : std::optional{packet.id};
        channel.flits.push_back(cycle_at(passage.arrived.begin));
    }

    void credit_sent(unsigned vc, TimeSpan sent) override {
        channels_.at(vc).credits.push_back(cycle_at(sent.begin) + credit_cycles_);
    }

    Ends ends_;
    unsigned credit_cycles_;
    const RouterContext& context_;
    std::vector<Channel> channels_;
    Cycle last_entry_ = 0;
};

std::deque<LinkAudit> audit_links(Fabric& fabric) {
    const RouterContext& context = fabric.context();
    const unsigned read = context.spec.router.switch_allocation_delay - 1;
    const unsigned processing = context.spec.router.credit_delay;
    const auto pipeline = [&](Port port) -> auto& {
        return fabric.router(port.router);
    };
    std::deque<LinkAudit> audits;
    for (std::size_t i = 0; i < fabric.topology().channels.size(); ++i) {
        const Channel& channel = fabric.topology().channels[i];
        const LinkAudit::Ends ends{pipeline(channel.from).outputs(), channel.from.index,
                                   pipeline(channel.to).inputs(), channel.to.index};
        audits.emplace_back(fabric.channel_link(i), ends, read + 1 + channel.latency + processing, context);
    }
    for (NodeId node = 0; node < fabric.topology().nodes(); ++node) {
        const Terminal& terminal = fabric.topology().terminals[node];
        const NetworkInterface& interface = fabric.interface(node);
        const LinkAudit::Ends in{interface.outputs(), 0, pipeline(terminal.injection).inputs(),
                                 terminal.injection.index};
        const LinkAudit::Ends out{pipeline(terminal.ejection).outputs(), terminal.ejection.index,
                                  interface.inputs(), 0};
        audits.emplace_back(fabric.injection_link(node), in, read + 1 + terminal.latency, context);
        audits.emplace_back(fabric.ejection_link(node), out, 1 + terminal.latency + processing, context);
    }
    return audits;
}

/// Light to far too heavy, in all three virtual networks, with idle gaps.
std::vector<Packet> random_packets(Random& random, NodeId nodes) {
    std::vector<Packet> packets(std::size_t{6} * nodes + 20);
    const unsigned spread = 1U << between(random, 2, 9);
    for (Packet& packet : packets) {
        packet = packet_of(random.below(nodes), random.chance(0.1) ? 0 : random.below(nodes),
                           between(random, 1, 9), random.below(spread) + 300 * random.below(2));
        packet.id = &packet - packets.data();
        packet.virtual_network = random.chance(0.7) ? 0 : between(random, 1, 2);
    }
    return packets;
}

/// When each packet left and arrived.
nlohmann::json history(const NetworkSpec& spec, const std::vector<Packet>& packets, bool audited) {
    return isolated([&] {
        Network network{"noc", spec};
        Fabric& fabric = network.fabric();
        std::deque<LinkAudit> audits = audited ? audit_links(fabric) : std::deque<LinkAudit>{};
        ClockDomain& clock = *fabric.clocks().domains().front();
        spawn_method("audit", clock.settled(), [&] {
            for (LinkAudit& audit : audits) audit.check(clock.scheduler().now());
        });
        Collector sink;
        for (Packet packet : packets) {
            packet.sink = &sink;
            fabric.send(packet);
        }
        for (Cycle end = 100; fabric.oldest_packet() != never; end += 100) {
            fabric.run_until(end);
            expect(fabric.blockage().empty(), "the network drains");
        }
        expect(sink.packets.size() == packets.size(), "each packet arrives once");

        nlohmann::json result;
        for (const Packet& packet : sink.packets) {
            result[packet.id] = {packet.injected, packet.arrived};
            if (!audited) continue;
            LinkAudit& last =
                audits[network.topology().channels.size() + std::size_t{2} * packet.destination + 1];
            expect(last.flits_of_packet[packet.id] == packet.flits,
                   "all flits reach the packet's destination");
        }
        return result;
    });
}

TEST_CASE("no flit is lost, duplicated or reordered, and credits are conserved") {
    Random random{2, Random::Purpose::testbench, 0};
    for (int trial = 0; trial < 40; ++trial) {
        const NetworkSpec spec = random_network(random);
        const auto packets = random_packets(random, make_topology(spec).nodes());
        INFO(describe(spec));
        // Observed links carry flits by transport calls, and folded ones by their direct entrances.
        REQUIRE(history(spec, packets, true) == history(spec, packets, false));
    }
}

TEST_CASE("gated and free-running clocks give every packet the same times") {
    Random random{3, Random::Purpose::testbench, 0};
    for (int trial = 0; trial < 150; ++trial) {
        NetworkSpec spec = random_network(random);
        const auto packets = random_packets(random, make_topology(spec).nodes());
        if (trial % 3 == 0) add_random_domains(random, spec);
        INFO(describe(spec));
        const auto gated = history(spec, packets, false);
        spec.clocking = Clocking::free_running;
        REQUIRE(history(spec, packets, false) == gated);
    }
}

TEST_CASE("every routing and selection conserves flits, and ignores how routers are clocked") {
    Random random{4, Random::Purpose::testbench, 0};
    for (int trial = 0; trial < 100; ++trial) {
        NetworkSpec spec = random_routed_network(random);
        const auto packets = random_packets(random, make_topology(spec).nodes());
        INFO(describe(spec));
        const auto gated = history(spec, packets, trial % 10 == 0);
        spec.clocking = Clocking::free_running;
        REQUIRE(history(spec, packets, false) == gated);
    }
}

TEST_CASE("any number of threads gives every packet the same times") {
    Random random{5, Random::Purpose::testbench, 0};
    for (int trial = 0; trial < 60; ++trial) {
        NetworkSpec spec = trial % 2 == 0 ? random_network(random) : random_routed_network(random);
        spec.selection = SelectionPolicy::credits;
        const Topology topology = make_topology(spec);
        const auto packets = random_packets(random, topology.nodes());
        INFO(describe(spec));
        const auto alone = history(spec, packets, false);
        spec.threads = std::min<unsigned>(2 + random.below(4), topology.routers.size());
        REQUIRE(history(spec, packets, false) == alone);
    }
}

/// Refuses packets until it is opened.
struct Gate final : Collector {
    bool admit(const Packet& /*packet*/) override { return open; }

    bool open = false;
};

TEST_CASE("a node that refuses packets holds up their source, costs no events, and can resume") {
    const auto result = isolated([] {
        Network network{"noc", {.topology = "line:3", .vcs = 1, .buffer = 4}};
        Level& level = network.level();
        Gate gate;
        for (int i = 0; i < 20; ++i) {
            Packet packet = packet_of(0, 2, 4);
            packet.sink = &gate;
            level.send(packet);
        }
        sc_core::sc_start();
        nlohmann::json seen{{"inside", level.packets_inside()}, {"blockage", level.blockage().back()}};
        gate.open = true;
        level.resume(2);
        sc_core::sc_start();
        seen["delivered"] = gate.packets.size();
        return seen;
    });
    CHECK(result["inside"] == 4);  // one in each of three routers and the interface
    CHECK_THAT(result["blockage"].get<std::string>(), mentions("waits for node 2"));
    CHECK(result["delivered"] == 20);
}

}  // namespace
}  // namespace weft::test
