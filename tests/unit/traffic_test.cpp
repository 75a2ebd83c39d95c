#include <cmath>
#include <map>
#include <set>

#include <weft/topology/topologies.hpp>

#include "testbenches/traffic/patterns.hpp"
#include "testbenches/traffic/synthetic_source.hpp"
#include "tests/support/catch.hpp"

namespace weft::test {
namespace {

using Assignments = std::vector<std::pair<std::string, std::string>>;
using Distribution = std::map<NodeId, double>;

struct NoSink final : PacketSink {
    void receive(const Packet& /*packet*/) override {}
};

Topology topology_of(const std::string& name) {
    NetworkSpec network;
    network.topology = name;
    return make_topology(network);
}

TrafficSpec spec_of(const Assignments& assignments) {
    TrafficSpec spec;
    const Settings settings = traffic_settings(spec);
    for (const auto& [key, value] : assignments) settings.assign("traffic." + key, value);
    return spec;
}

Pattern pattern_of(const std::string& topology, const Assignments& assignments, std::uint64_t seed = 1) {
    return make_pattern(spec_of(assignments), topology_of(topology), seed);
}

Distribution distribution(const Pattern& pattern, NodeId source) {
    Distribution result;
    pattern.for_each_destination(source,
                                 [&](NodeId node, double probability) { result[node] += probability; });
    return result;
}

void check_distribution(const std::string& topology, const Assignments& assignments, NodeId source,
                        const Distribution& expected, double others = 0) {
    CAPTURE(topology, assignments.front().second);
    Distribution actual = distribution(pattern_of(topology, assignments), source);
    const NodeId nodes = topology_of(topology).nodes();
    for (NodeId node = 0; node < nodes; ++node) {
        CHECK(actual[node] == Approx(others + (expected.contains(node) ? expected.at(node) : 0)));
    }
}

double mean_hops(const std::string& name, const std::string& pattern_name) {
    const Topology topology = topology_of(name);
    const Grid& grid = topology.grid;
    const Pattern pattern = pattern_of(name, {{"pattern", pattern_name}});
    double hops = 0;
    for (NodeId source = 0; source < topology.nodes(); ++source) {
        pattern.for_each_destination(source, [&](NodeId destination, double probability) {
            const auto from = grid.coordinates(source);
            const auto to = grid.coordinates(destination);
            for (std::size_t i = 0; i < from.size(); ++i) {
                const unsigned apart = std::max(from[i], to[i]) - std::min(from[i], to[i]);
                hops += probability * (grid.wraps ? std::min(apart, grid.sizes[i] - apart) : apart);
            }
        });
    }
    return hops / topology.nodes();
}

std::vector<Packet> drain(SyntheticSource source, Cycle end) {
    source.stop_at(end);
    std::vector<Packet> packets;
    while (source.due() != never) packets.push_back(source.take());
    return packets;
}

/// What node 0 of a small network creates before cycle `end`.
std::vector<Packet> packets_of(const Assignments& assignments, Cycle end) {
    NoSink sink;
    SyntheticTraffic traffic{spec_of(assignments), topology_of("mesh:4x4"), 1, sink};
    return drain(traffic.source(0), end);
}

std::string refusal_of(const std::string& topology, const Assignments& assignments) {
    NoSink sink;
    return refusal([&] { SyntheticTraffic{spec_of(assignments), topology_of(topology), 1, sink}; });
}

/// Matches the share of `trials` that have an outcome of that probability, to 4.5 standard deviations.
Approx sampled(double probability, double trials) {
    return Approx(probability).margin(4.5 * std::sqrt(probability * (1 - probability) / trials));
}

}  // namespace

TEST_CASE("patterns have the mean hop counts of their closed forms") {
    const std::vector<std::string> patterns{"uniform", "bitcomp", "tornado", "transpose"};
    const std::map<std::string, std::vector<double>> table{
        {"mesh:4x4", {2.5, 4, 3, 2.5}}, {"torus:4x4", {2, 2, 2, 2}},    {"mesh:8x8", {5.25, 8, 7.5, 5.25}},
        {"torus:8x8", {4, 4, 6, 4}},    {"mesh:4x4x4", {3.75, 6, 4.5}}, {"torus:4x4x4", {3, 3, 3}},
        {"ring:8", {2, 2, 3}},          {"line:8", {2.625, 4, 3.75}},   {"mesh:2x2x2x2x2x2", {3, 6}}};
    for (const auto& [topology, hops] : table) {
        for (std::size_t i = 0; i < hops.size(); ++i) {
            CAPTURE(topology, patterns[i]);
            CHECK(mean_hops(topology, patterns[i]) == Approx(hops[i]));
        }
    }
}

TEST_CASE("permutations map the examples of their definitions") {
    const auto maps = [](const char* topology, const char* pattern, NodeId source, NodeId destination) {
        check_distribution(topology, {{"pattern", pattern}}, source, {{destination, 1}});
    };
    maps("mesh:8x4", "bitcomp", 0b10110, 0b01001);
    maps("mesh:8x4", "bitrev", 0b11010, 0b01011);
    maps("mesh:8x4", "shuffle", 0b10110, 0b01101);
    maps("mesh:4x4x4", "transpose", 0b110'001, 0b001'110);
    maps("mesh:6x6", "Transpose", 2 + 6 * 5, 5 + 6 * 2);
    maps("torus:8x5", "tornado", 6 + 8 * 1, 1 + 8 * 3);
    maps("mesh:3x5", "neighbor", 2 + 3 * 1, 0 + 3 * 2);
    for (const char* pattern : {"bitcomp", "bitrev", "shuffle", "transpose", "tornado", "randperm"})
        maps("line:1", pattern, 0, 0);
}

TEST_CASE("random patterns have the distributions of their definitions") {
    check_distribution("ring:5", {{"pattern", "diagonal"}}, 4, {{0, 1.0 / 3}, {4, 2.0 / 3}});
    check_distribution("ring:8", {{"pattern", "asymmetric"}}, 5, {{1, 0.5}, {5, 0.5}});
    check_distribution("ring:4", {{"pattern", "background"}, {"excluded", "0, 2"}}, 0, {{1, 0.5}, {3, 0.5}});
    check_distribution("mesh:2x2", {{"pattern", "badperm_yarc"}}, 2, {{1, 0.5}, {3, 0.5}});
    check_distribution("mesh:4x4", {{"pattern", "hotspot"}}, 0, {{10, 0.05}}, 0.95 / 16);
    check_distribution("ring:8", {{"pattern", "hotspot"}, {"hotspots", "2:3,7"}, {"hotspot_share", "0.4"}}, 0,
                       {{2, 0.3}, {7, 0.1}}, 0.6 / 8);

    Distribution nearby;
    for (const NodeId node : {55, 56, 57, 63, 0, 1, 7, 8, 9}) nearby[node] = 0.5 / 9;
    check_distribution("mesh:8x8", {{"pattern", "taper64"}}, 0, nearby, 0.5 / 64);

    Distribution next_block;
    for (NodeId node = 16; node < 24; ++node) next_block[node] = 1.0 / 8;
    check_distribution("mesh:2x4x4", {{"pattern", "bad_dragon"}}, 11, next_block);
}

TEST_CASE("every pattern draws what it enumerates") {
    constexpr int draws = 20'000;
    Random random{1, Random::Purpose::testbench, 0};
    for (const PatternKind& kind : pattern_kinds()) {
        CAPTURE(kind.name);
        const Pattern pattern = pattern_of("mesh:8x8", {{"pattern", std::string{kind.name}}});
        Distribution exact = distribution(pattern, 13);
        Distribution counts;
        for (int i = 0; i < draws; ++i) ++counts[pattern.draw(13, random)];
        CHECK(counts.size() == exact.size());
        CHECK(counts.rbegin()->first < 64);
        for (const auto& [node, count] : counts) CHECK(count / draws == sampled(exact[node], draws));
    }
}

TEST_CASE("randperm is a permutation that follows its seed") {
    const auto images = [](const Assignments& assignments, std::uint64_t seed) {
        const Pattern pattern = pattern_of("mesh:5x7", assignments, seed);
        std::vector<NodeId> result(35);
        for (NodeId source = 0; source < 35; ++source)
            result[source] = distribution(pattern, source).begin()->first;
        return result;
    };
    const auto first = images({{"pattern", "randperm"}}, 1);
    CHECK(std::set(first.begin(), first.end()).size() == 35);
    CHECK(first != images({{"pattern", "randperm"}}, 2));
    CHECK(first == images({{"pattern", "randperm"}, {"permutation_seed", "1"}}, 2));
}

TEST_CASE("Bernoulli injection offers the rate in packets of the mixed sizes") {
    constexpr Cycle cycles = 400'000;
    const auto packets = packets_of({{"rate", "0.6"}, {"packet", "1:3, 9:1"}}, cycles);
    const auto count = static_cast<double>(packets.size());
    std::map<unsigned, double> sizes;
    std::map<Cycle, double> spacings;
    for (std::size_t i = 1; i < packets.size(); ++i) {
        ++sizes[packets[i].flits];
        ++spacings[packets[i].created - packets[i - 1].created];
    }
    CHECK(count / cycles == sampled(0.2, cycles));
    CHECK(sizes.size() == 2);
    CHECK(sizes[9] / count == sampled(0.25, count));
    CHECK(spacings[0] == 0);
    for (Cycle wait = 1; wait < 6; ++wait)
        CHECK(spacings[wait] / count == sampled(0.2 * std::pow(0.8, wait - 1), count));

    CHECK(packets_of({{"rate", "1"}, {"packet", "1"}}, 100).size() == 100);
}

TEST_CASE("bursts and gaps have their mean lengths") {
    // At this rate every cycle of a burst has a packet, which makes the bursts visible.
    constexpr Cycle cycles = 400'000;
    const auto packets = packets_of(
        {{"injection", "bursty"}, {"burst", "5"}, {"gap", "15"}, {"rate", "0.25"}, {"packet", "1"}}, cycles);
    double bursts = 1;
    for (std::size_t i = 1; i < packets.size(); ++i)
        bursts += packets[i].created > packets[i - 1].created + 1 ? 1 : 0;
    CHECK(static_cast<double>(packets.size()) / bursts == Approx(5).epsilon(0.03));
    CHECK(static_cast<double>(cycles - packets.size()) / bursts == Approx(15).epsilon(0.03));
}

TEST_CASE("bursty packets are spaced as a chain stepped cycle by cycle would space them") {
    const auto [burst, gap] = GENERATE(table<double, double>({{20, 60}, {2, 2}, {1, 1.25}, {1.5, 30}}));
    CAPTURE(burst, gap);
    constexpr double chance = 0.4;
    const double rate = chance * burst / (burst + gap);
    const auto packets = packets_of({{"injection", "bursty"},
                                     {"burst", std::to_string(burst)},
                                     {"gap", std::to_string(gap)},
                                     {"rate", std::to_string(rate)},
                                     {"packet", "1"}},
                                    static_cast<Cycle>(50'000 / rate));
    const auto count = static_cast<double>(packets.size());
    CHECK(count == Approx(50'000).epsilon(0.04));
    std::map<Cycle, double> spacings;
    for (std::size_t i = 1; i < packets.size(); ++i) ++spacings[packets[i].created - packets[i - 1].created];

    double on = 1;
    double off = 0;
    for (Cycle wait = 1; wait <= 12; ++wait) {
        const double to_off = on / burst - off / gap;
        on -= to_off;
        off += to_off;
        CHECK(spacings[wait] / count == sampled(on * chance, count));
        on *= 1 - chance;
    }
}

TEST_CASE("bursty sources start in the stationary state") {
    NoSink sink;
    const auto spec = spec_of({{"injection", "bursty"}, {"burst", "1000"}, {"gap", "3000"}, {"rate", "0.5"}});
    SyntheticTraffic traffic{spec, topology_of("mesh:100x100"), 1, sink};
    double at_once = 0;
    for (NodeId node = 0; node < 10'000; ++node) at_once += traffic.source(node).due() == 0 ? 1 : 0;
    CHECK(at_once / 10'000 == sampled(0.5 / 4, 10'000));
    CHECK(traffic.time_scale() == 4000);
}

TEST_CASE("rare packets among short bursts are skipped to") {
    const auto packets =
        packets_of({{"injection", "bursty"}, {"burst", "2"}, {"gap", "2"}, {"rate", "1e-6"}}, 40'000'000'000);
    CHECK(static_cast<double>(packets.size()) == Approx(10'000).epsilon(0.045));
}

TEST_CASE("a source numbers its packets, stops on time and can be copied") {
    NoSink sink;
    SyntheticTraffic traffic{spec_of({{"rate", "1"}, {"packet", "1"}}), topology_of("ring:5"), 1, sink};
    SyntheticSource& source = traffic.source(3);
    const auto ahead = drain(source, 20);
    REQUIRE(ahead.size() == 20);
    for (Cycle cycle = 0; cycle < 20; ++cycle) {
        const Packet packet = source.take();
        CHECK(packet.id == cycle * 5 + 3);
        CHECK(packet.created == cycle);
        CHECK(packet.source == 3);
        CHECK(packet.sink == &sink);
        CHECK(packet.destination == ahead[cycle].destination);
    }
    source.stop_at(20);
    CHECK(source.due() == never);
}

TEST_CASE("nodes and seeds have streams of their own") {
    NoSink sink;
    std::set<Cycle> starts;
    for (const std::uint64_t seed : {1, 2}) {
        SyntheticTraffic traffic{spec_of({{"rate", "1e-6"}}), topology_of("ring:8"), seed, sink};
        for (NodeId node = 0; node < 8; ++node) starts.insert(traffic.source(node).due());
    }
    CHECK(starts.size() == 16);
}

TEST_CASE("traffic that cannot be run is refused with its cause") {
    const auto refuses = [](const char* topology, const Assignments& assignments, const char* cause) {
        CHECK_THAT(refusal_of(topology, assignments), mentions(cause));
    };
    refuses("mesh:6x6", {{"pattern", "shuffle"}}, "a power of 2, but mesh:6x6 has 36 nodes");
    refuses("mesh:8x4", {{"pattern", "transpose"}}, "a square grid or");
    refuses("mesh:4x4", {{"pattern", "taper64"}}, "needs 64 nodes");
    refuses("ring:8", {{"pattern", "badperm_yarc"}}, "k^2 nodes");
    refuses("line:1", {{"pattern", "asymmetric"}}, "at least 2 nodes");
    refuses("ring:8", {{"pattern", "random"}}, "choose from uniform");
    refuses("ring:8", {{"pattern", "hotspot"}, {"hotspots", "8"}}, "nodes 0 to 7");
    refuses("ring:2", {{"pattern", "background"}, {"excluded", "0,1"}}, "every node");
    refuses("ring:8", {{"hotspots", "1"}}, "--traffic hotspot");
    refuses("ring:8", {{"hotspot_share", "0.5"}}, "--traffic hotspot");
    refuses("ring:8", {{"excluded", "1"}}, "--traffic background");
    refuses("ring:8", {{"permutation_seed", "1"}}, "--traffic randperm");
    refuses("ring:8", {{"burst", "10"}}, "--injection bursty");
    refuses("ring:8", {{"gap", "10"}}, "--injection bursty");
    refuses("ring:8", {{"injection", "bursty"}, {"packet", "1"}, {"rate", "0.6"}}, "at most 0.5 flits");
    refuses("ring:8", {{"rate", "0"}}, "traffic.rate");
    for (const char* sizes : {"", "0", "4,", "4:0", "4:1:2", "65536"})
        refuses("ring:8", {{"packet", sizes}}, "traffic.packet");
}

}  // namespace weft::test
