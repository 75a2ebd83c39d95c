#include <weft/fabric/network.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/isolated.hpp"
#include "tests/support/packets.hpp"

namespace weft::test {
namespace {

Cycle latency(const std::string& settings, unsigned flits) {
    return deliver(parse_network("{topology: 'line:3', " + settings + "}"), {packet_of(0, 2, flits)})
        .front()
        .arrived;
}

constexpr Cycle plain_head = 4 * 3 + 2;

TEST_CASE("a narrow link takes a cycle per phit") {
    CHECK(latency("link_widths: {0-1: 4 B}", 1) == plain_head + 3);
    CHECK(latency("link_width: 6 B", 1) == plain_head + 2 + 2);
    // The tail is whole after 4 * 100 cycles, and unlike the head it needs no channel at the next two
    // routers.
    CHECK(latency("link_widths: {1-0: 4 B}", 100) == plain_head + 400 - 1 - 2);
}

TEST_CASE("a network whose parts all have another clock runs at that clock") {
    CHECK(latency("domains: {routers: {0-2: 250 MHz}}", 4) == 4 * (plain_head + 3));
}

TEST_CASE("each change of clock waits for an edge and for the synchronizer") {
    // The head leaves router 0 at 5 ns, meets the link's edge at 8, and takes 2 + 1 of its cycles, then 2 of
    // the router's. A plain link would deliver it at 6.
    CHECK(latency("domains: {links: {0-1: 250 MHz}}", 1) == plain_head + (8 + 3 * 4 + 2) - 6);
    CHECK(latency("domains: {links: {0-1: 250 MHz}, synchronizer: 3}", 1) ==
          plain_head + (8 + 4 * 4 + 3) - 6);
    CHECK(latency("domains: {nodes: {2: 2 GHz}}", 1) == plain_head + 1);
}

TEST_CASE("the slowest clock on the way bounds the throughput") {
    const std::string slow =
        GENERATE("routers: {1: 200 MHz}", "links: {1-2: 200 MHz}", "nodes: {0: 200 MHz}");
    const std::string settings = "buffer: 32, domains: {" + slow + "}";
    CHECK(latency(settings, 400) - latency(settings, 200) == 200 * 5);
}

TEST_CASE("a network follows the edges of the user's clocks") {
    const Clocking clocking = GENERATE(Clocking::gated, Clocking::free_running);
    const auto arrival = isolated([&] {
        using sc_core::SC_NS;
        const sc_core::sc_clock main{"main", {10, SC_NS}, 0.5, {3, SC_NS}};
        const sc_core::sc_clock slow{"slow", {40, SC_NS}, 0.25, {0, SC_NS}, false};
        NetworkSpec spec = parse_network("{topology: 'line:2', domains: {nodes: {1: 25 MHz}}}");
        spec.clocking = clocking;
        Network network{"noc", spec, {&main, &slow}};
        struct : PacketSink {
            void receive(const Packet& /*packet*/) override { time = sc_core::sc_time_stamp(); }
            sc_core::sc_time time;
        } sink;
        Packet packet = packet_of(0, 1, 1);
        packet.sink = &sink;
        network.level().send(packet);
        sc_core::sc_start(1, sc_core::SC_US);
        return sink.time / sc_core::sc_time{1, SC_NS};
    });
    // It is at the far end at 3 + 10 * 10 ns. The slow clock rises at 30, 70 and 110.
    CHECK(arrival == 110 + 2 * 40);
}

TEST_CASE("a clock or width for a part that does not exist is refused") {
    CHECK_THROWS_WITH(latency("domains: {routers: {1-3: 1 GHz}}", 1), mentions("which has 0 to 2"));
    CHECK_THROWS_WITH(latency("link_widths: {0-2: 4 B}", 1), mentions("no link between routers 0 and 2"));
    CHECK_THROWS_WITH(latency("domains: {nodes: 1 GHz}", 1), mentions("is not of the form"));
}

}  // namespace
}  // namespace weft::test
