#include <algorithm>

#include "tests/support/catch.hpp"
#include "tests/support/packets.hpp"

namespace weft::test {
namespace {

constexpr unsigned flits = 4;
constexpr unsigned packets_per_flow = 100;

/// The flits per cycle that each flow gets, when all start together with plenty to send.
std::vector<double> rates(const NetworkSpec& spec, const std::vector<std::pair<NodeId, NodeId>>& flows) {
    std::vector<Packet> packets;
    for (const auto& [source, destination] : flows) {
        packets.insert(packets.end(), packets_per_flow, packet_of(source, destination, flits));
    }
    packets = deliver(spec, packets);
    std::vector<double> rates;
    for (auto first = packets.begin(); first != packets.end(); first += packets_per_flow) {
        const Cycle end =
            std::ranges::max_element(first, first + packets_per_flow, {}, &Packet::arrived)->arrived;
        rates.push_back(packets_per_flow * flits / static_cast<double>(end));
    }
    return rates;
}

TEST_CASE("a bus carries one flit per cycle in all, and shares it fairly") {
    const Timing timing = GENERATE(Timing::cycle, Timing::fast);
    const std::vector<std::pair<NodeId, NodeId>> flows{{0, 1}, {2, 3}, {4, 0}, {3, 2}};
    for (const double rate : rates({.topology = "bus:5", .timing = timing}, flows)) {
        CHECK(rate == Approx(0.25).epsilon(0.05));
    }
    for (const double rate : rates({.topology = "crossbar:5", .timing = timing}, flows)) CHECK(rate > 0.95);
}

TEST_CASE("the drops of a multidrop channel share its one flit per cycle") {
    const Timing timing = GENERATE(Timing::cycle, Timing::fast);
    // Routers of up to 64 lanes, and larger ones, allocate their switch by different code.
    const unsigned vcs = GENERATE(4U, 16U);
    const auto spec = [&](const char* topology) {
        return NetworkSpec{.topology = topology, .vcs = vcs, .timing = timing};
    };
    // Nodes 2 and 3 are on router 1.
    const std::vector<std::pair<NodeId, NodeId>> both_east{{2, 4}, {3, 6}};
    for (const double rate : rates(spec("mecs:4,2"), both_east)) CHECK(rate == Approx(0.5).epsilon(0.05));
    for (const double rate : rates(spec("flatfly:4,2"), both_east)) CHECK(rate > 0.95);
    for (const double rate : rates(spec("mecs:4,2"), {{2, 0}, {3, 6}})) CHECK(rate > 0.95);
}

}  // namespace
}  // namespace weft::test
