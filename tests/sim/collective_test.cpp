#include <map>

#include <weft/core/random.hpp>
#include <weft/fabric/fabric.hpp>
#include <weft/weft.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/isolated.hpp"
#include "tests/support/vcd.hpp"

namespace weft::test {
namespace {

using nlohmann::json;

std::vector<CollectiveSpec> collective_networks() {
    std::vector<CollectiveSpec> specs{{.topology = "torus:4x3", .routing = "up-down"}};
    for (const char* topology :
         {"mesh:4x4", "mesh:2x3x2", "hypercube:4", "crossbar:7", "full:5", "omega:16", "butterfly:3,2",
          "clos:3,2,4", "benes:8", "tree:3,2", "fattree:2,3", "cmesh:2x2,4", "flatfly:3x2,3"})
        specs.push_back({.topology = topology});
    return specs;
}

/// Whether the fetch-and-adds, as increments by the value returned, fit one serial order.
bool is_serial(const std::multimap<std::uint64_t, std::uint64_t>& increments) {
    std::uint64_t word = 0;
    for (const auto& [returned, increment] : increments) {
        if (returned != word) return false;
        word += increment;
    }
    return true;
}

TEST_CASE("a broadcast reaches every node once, and crosses each link once at most") {
    for (const CollectiveSpec& spec : collective_networks()) {
        CAPTURE(spec.topology);
        const json seen = isolated([&] {
            CollectiveNetwork network{"noc", spec};
            std::vector<std::uint64_t> sums(network.nodes());
            network.broadcast(3, 42,
                              [&](const Delivery& delivery) { sums[delivery.node] += delivery.value; });
            sc_core::sc_start();
            return json{sums, network.fabric().flit_counts().by_channel};
        });
        for (const json& sum : seen[0]) CHECK(sum == 42);
        for (const json& flits : seen[1]) CHECK(flits <= 1);
    }
}

TEST_CASE("combining serves a hot spot's N fetch-and-adds in log N steps") {
    for (const unsigned stages : {2, 4, 6}) {
        const NodeId nodes = 1U << stages;
        const auto hot_spot = [&](bool combining) {
            return isolated([&] {
                CollectiveNetwork network{
                    "noc", {.topology = "omega:" + std::to_string(nodes), .combining = combining}};
                std::multimap<std::uint64_t, std::uint64_t> increments;
                Cycle last = 0;
                for (NodeId node = 0; node < nodes; ++node) {
                    network.fetch_and_add(node, 1, 0x40, node + 1, [&, node](const Delivery& delivery) {
                        increments.emplace(delivery.value, node + 1);
                        last = delivery.arrived;
                    });
                }
                sc_core::sc_start();
                return json{last, increments.size() == nodes && is_serial(increments)};
            });
        };
        // Each way takes 3 cycles a stage and 2 more, and the home answers one request a cycle.
        const Cycle round_trip = 2 * (3 * stages + 2) + 1;
        CHECK(hot_spot(true) == json{round_trip, true});
        CHECK(hot_spot(false) == json{round_trip + nodes - 1, true});
    }
}

/// Multicasts, fetch-and-adds and rounds of a reduction, all at once.
json mixed_collectives(const CollectiveSpec& spec) {
    return isolated([&] {
        CollectiveNetwork network{"noc", spec};
        Random random{1, Random::Purpose::testbench, 0};
        std::map<std::pair<std::uint64_t, NodeId>, int> copies_due;
        std::array<std::multimap<std::uint64_t, std::uint64_t>, 2> words;
        Cycle arrivals = 0;
        constexpr unsigned operations = 100;
        for (unsigned i = 0; i < operations; ++i) {
            std::vector<NodeId> destinations;
            for (NodeId node = 0; node < network.nodes(); ++node) {
                if (node == i % network.nodes() || random.chance(0.4)) destinations.push_back(node);
            }
            for (const NodeId node : destinations) copies_due[{i, node}] = 1;
            network.multicast(random.below(network.nodes()), destinations, i, [&](const Delivery& delivery) {
                --copies_due[{delivery.value, delivery.node}];
                arrivals += delivery.arrived;
            });
            network.fetch_and_add(
                random.below(network.nodes()), 2, i % 2, i + 1,
                [&, i](const Delivery& delivery) { words.at(i % 2).emplace(delivery.value, i + 1); });
        }

        // Each member gives the last sum plus its own number.
        const std::vector<NodeId> members{0, 1, 3, 4};
        const CollectiveNetwork::Group group = network.add_group(members, 2);
        std::map<NodeId, std::vector<std::uint64_t>> sums;
        const DeliveryListener next_round = [&](const Delivery& delivery) {
            sums[delivery.node].push_back(delivery.value);
            if (sums[delivery.node].size() < 3)
                network.reduce(group, delivery.node, delivery.value + delivery.node, next_round);
        };
        for (const NodeId member : members) network.reduce(group, member, member, next_round);

        network.fabric().run_until(2000);
        return json{{"multicasts",
                     std::ranges::all_of(copies_due, [](const auto& each) { return each.second == 0; })},
                    {"adds", words[0].size() + words[1].size() == operations && is_serial(words[0]) &&
                                 is_serial(words[1])},
                    {"sums", {sums[0], sums[1], sums[3], sums[4]}},
                    {"arrivals", arrivals}};
    });
}

TEST_CASE("collectives of all kinds share buffers of one flit without deadlock") {
    for (CollectiveSpec spec : collective_networks()) {
        CAPTURE(spec.topology);
        spec.buffer = 1;
        const json gated = mixed_collectives(spec);
        CHECK(gated["multicasts"] == true);
        CHECK(gated["adds"] == true);
        for (const json& sums : gated["sums"]) CHECK(sums == json{8, 40, 168});
        spec.clocking = Clocking::free_running;
        if (spec.topology.starts_with("mesh")) CHECK(mixed_collectives(spec) == gated);
    }
}

TEST_CASE("a barrier opens after its last member has come, and shows in the waveform") {
    const ScratchFolder folder;
    const json opened = isolated([&] {
        CollectiveNetwork network{"noc", {.topology = "line:3"}};
        const FabricProbe probe{"probe", {&network.fabric()}, {}};
        sc_core::sc_trace_file* file = sc_core::sc_create_vcd_trace_file((folder / "wave").c_str());
        probe.trace(file);
        const CollectiveNetwork::Group group = network.add_group({0, 2}, 1);
        std::vector<Cycle> times;
        const auto note = [&](const Delivery& delivery) { times.push_back(delivery.arrived); };
        network.barrier(group, 0, note);
        const std::string twice = refusal([&] { network.barrier(group, 0, note); });
        network.fabric().run_until(100);
        network.barrier(group, 2, note);
        sc_core::sc_start();
        sc_core::sc_close_vcd_trace_file(file);
        return json{times, twice};
    });
    CHECK(opened[0] == json{100 + 8 + 1 + 8, 100 + 8 + 1 + 8});
    CHECK_THAT(opened[1].get<std::string>(), mentions("still waits"));
    CHECK(Vcd{folder / "wave.vcd"}.at("noc.link_2_1.valid", 104) == 1);
}

TEST_CASE("a collective network refuses routes that need virtual channels, and shared links") {
    const auto reason = [](const char* topology) {
        return isolated([&] {
                   return refusal([&] { const CollectiveNetwork network{"noc", {.topology = topology}}; });
               })
            .get<std::string>();
    };
    CHECK_THAT(reason("torus:4x4"), mentions("try up-down"));
    CHECK_THAT(reason("mecs:4x4,1"), mentions("point to point"));
}

}  // namespace
}  // namespace weft::test
