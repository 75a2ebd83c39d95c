#include <fmt/format.h>

#include <cmath>
#include <numeric>
#include <set>

#include <weft/analysis/assignment.hpp>
#include <weft/analysis/worst_case.hpp>
#include <weft/core/random.hpp>
#include <weft/topology/topologies.hpp>

#include "platforms/analyze/report.hpp"
#include "tests/support/catch.hpp"

namespace weft::test {
namespace {

AnalysisReport report_of(const NetworkSpec& spec, const TrafficSpec& traffic = {},
                         const AnalysisSpec& options = {}) {
    RunSpec run;
    run.traffic = traffic;
    return analyze(RoutedNetwork{spec}, run, options);
}

TrafficFigures figures_of(const std::string& topology, const std::string& pattern,
                          const std::string& routing = {}) {
    return report_of({.topology = topology, .routing = routing}, {.pattern = pattern}).routed->figures;
}

Topology topology_of(const std::string& name) {
    return make_topology({.topology = name});
}

std::vector<NodeId> identity(NodeId nodes) {
    std::vector<NodeId> permutation(nodes);
    std::iota(permutation.begin(), permutation.end(), 0);
    return permutation;
}

std::vector<NodeId> shuffled(NodeId nodes, Random& random) {
    auto permutation = identity(nodes);
    for (NodeId i = 1; i < nodes; ++i) std::swap(permutation[i], permutation[random.below(i + 1)]);
    return permutation;
}

double max_load(const RoutedNetwork& network, const std::vector<NodeId>& permutation) {
    return analyze_traffic(network, permutation_matrix(permutation), {{1, 1}}).throughput.max_channel_load;
}

/// Follows the wires through the switches as they are set, and returns where each node's input comes out.
std::vector<NodeId> traced(const Topology& topology, const SwitchSettings& settings) {
    const auto same = [](Port one, Port other) {
        return one.router == other.router && one.index == other.index;
    };
    std::vector<NodeId> result;
    for (const Terminal& terminal : topology.terminals) {
        Port at = terminal.injection;
        for (std::size_t stage = 0; stage < topology.stages.size(); ++stage) {
            at.index = settings.outputs.at(at.router).at(at.index);
            const auto channel =
                std::ranges::find_if(topology.channels, [&](auto& each) { return same(each.from, at); });
            if (channel != topology.channels.end()) at = channel->to;
        }
        const auto exit =
            std::ranges::find_if(topology.terminals, [&](auto& each) { return same(each.ejection, at); });
        result.push_back(static_cast<NodeId>(exit - topology.terminals.begin()));
    }
    return result;
}

TEST_CASE("grids have the hops and channel loads of their closed forms") {
    struct Case {
        std::string name;
        double k;
        int n;
        bool wraps;
    };
    const Case grid = GENERATE(values<Case>({{"mesh:4x4", 4, 2, false},
                                             {"torus:4x4", 4, 2, true},
                                             {"mesh:8x8", 8, 2, false},
                                             {"torus:8x8", 8, 2, true},
                                             {"mesh:4x4x4", 4, 3, false},
                                             {"torus:4x4x4", 4, 3, true},
                                             {"ring:8", 8, 1, true},
                                             {"line:8", 8, 1, false},
                                             {"hypercube:6", 2, 6, false}}));
    INFO(grid.name);
    const double k = grid.k;
    const double n = grid.n;
    const double rows = std::pow(k, n - 1);
    const double ways = grid.wraps ? 2 : 1;
    const TopologyFigures shape = report_of({.topology = grid.name}).topology;
    CHECK(shape.structure.channels == 2 * n * rows * (grid.wraps ? k : k - 1));
    CHECK(shape.diameter == n * (grid.wraps ? k / 2 : k - 1));
    CHECK(shape.bisection.channels == 2 * ways * rows);
    CHECK(shape.structure.symmetric == (grid.wraps || k == 2));

    const auto expect = [&](const std::string& pattern, double hops, double load,
                            const std::string& routing = {}) {
        INFO(pattern << " " << routing);
        const Throughput found = figures_of(grid.name, pattern, routing).throughput;
        CHECK(found.hops == Approx(hops));
        CHECK(found.max_channel_load == Approx(load));
        CHECK(found.ideal == Approx(1 / load));
    };
    const double uniform_hops = n * (grid.wraps ? k / 4 : (k * k - 1) / (3 * k));
    CHECK(shape.structure.paths.mean_hops == Approx(uniform_hops));
    expect("uniform", uniform_hops, k / 4 / ways);
    expect("bitcomp", n * k / 2 / ways, k / 2 / ways);
    const double shift = k / 2 - 1;
    if (k > 2) expect("tornado", n * (grid.wraps ? shift : 2 * shift * (k - shift) / k), shift);
    if (n != 2) return;
    expect("transpose", uniform_hops, (k - 1) / ways);
    expect("transpose", uniform_hops, (k - 1) / ways / 2, "o1turn");
}

TEST_CASE("a one-way ring and a butterfly have their textbook loads") {
    const auto ring =
        report_of({.topology = "uniring:8"}, {}, {.permutation = "3,4,5,6,7,0,1,2"}).routed->figures;
    CHECK(ring.throughput.max_channel_load == Approx(3));
    CHECK(ring.bandwidth.crossing_share == Approx(2 * 3.0 / 8));
    CHECK(ring.bandwidth.effective() == Approx(8.0 / 3));
    CHECK(figures_of("butterfly:2,3", "uniform").throughput.max_channel_load == Approx(1));
    const auto rotated = report_of({.topology = "butterfly:2,3"}, {}, {.permutation = "0,2,4,6,1,3,5,7"});
    CHECK(rotated.routed->figures.throughput.max_channel_load == Approx(2));
}

TEST_CASE("a mesh's load per node is bounded by its bisection and by its channels") {
    const auto [k, by_channels] =
        GENERATE(table<int, double>({{2, 1.5}, {4, 1.125}, {6, 0.83}, {8, 0.656}, {10, 0.54}}));
    const auto report = report_of({.topology = fmt::format("mesh:{0}x{0}", k)});
    CHECK(report.routed->figures.bandwidth.network / (k * k) == Approx(4.0 / k));
    CHECK(report.topology.structure.channels / (k * k * 2 * k / 3.0) == Approx(by_channels).margin(0.005));
}

TEST_CASE("effective bandwidth is the least of its three limits") {
    const auto limits = [](const BandwidthModel& model, const TrafficSpec& traffic = {}) {
        return report_of({}, traffic, {.bandwidth = model}).routed->figures.bandwidth;
    };
    CHECK(limits({.efficiency = 0.75}).effective() == Approx(0.75 * 16 / 0.5));
    CHECK(limits({.send_overhead = 3}).injection == Approx(64));
    CHECK(limits({.send_overhead = 16}).effective() == Approx(64 * 4 / 16.0));
    const auto hot = limits({.receive_overhead = 8}, {.pattern = "hotspot", .hotspot_share = 0.25});
    const double sigma = 1 / (64 * 0.25 + 0.75);
    CHECK(hot.reception_factor == Approx(sigma));
    CHECK(hot.effective() == Approx(sigma * 64 * 4 / 8.0));
}

TEST_CASE("shared, narrow and shallow channels bound the throughput") {
    CHECK(figures_of("bus:8", "uniform").throughput.ideal == Approx(1.0 / 8));
    CHECK(figures_of("bus:8", "uniform").bandwidth.effective() == Approx(1));
    CHECK(figures_of("crossbar:8", "uniform").throughput.bound() == Approx(1));
    // A router at the end of a row sends three quarters of its 4 nodes' flits down one channel.
    CHECK(figures_of("mecs:4x4,4", "uniform").throughput.max_channel_load == Approx(3));
    CHECK(report_of({.link_width_bytes = 4}).routed->figures.throughput.ideal == Approx(0.5 / 4));
    CHECK(report_of({.vcs = 1, .buffer = 2}).routed->figures.throughput.bound() == Approx(0.5 * 2 / 5));
}

TEST_CASE("zero-load latency has the textbook's terms, and the simulator's beside them") {
    NetworkSpec torus{.topology = "torus:8x8", .buffer = 32, .flit_bytes = 2, .link_latency = 5};
    torus.router.route_delay = 5;
    const LatencyTerms terms = report_of(torus, {.packet_flits = {{64 / 2}}}).routed->figures.zero_load.terms;
    CHECK(terms.routers == Approx(32));
    CHECK(terms.links == Approx(20));
    CHECK(terms.textbook() == Approx(84));
    CHECK(terms.total() == Approx(84 + 8 + 2));

    // The quickest router takes two cycles, so a nanosecond needs 2 GHz, and 32 bits a nanosecond 2-byte
    // flits.
    NetworkSpec mesh{.flit_bytes = 2, .clock_hertz = 2e9, .link_latency = 2};
    mesh.router.speculative = true;
    CHECK(report_of(mesh, {.packet_flits = {{16 / 2}}}).routed->figures.zero_load.terms.textbook() / 2 ==
          Approx(14.5));
    CHECK(figures_of("mesh:8x8", "uniform").zero_load.terms.total() == Approx(4 * (5.25 + 1) + 2 + 3));
}

TEST_CASE("the search for a bisection finds the known ones, and says when it is only a bound") {
    const std::string name =
        GENERATE("mesh:4x6", "torus:4x4", "hypercube:4", "full:7", "flatfly:4x4,2", "mecs:4x4,2", "tree:2,4",
                 "fattree:2,3", "butterfly:2,4", "benes:8", "clos:3,2,4", "uniring:9", "mesh:16x16");
    INFO(name);
    Topology topology = topology_of(name);
    const unsigned known = topology.bisection.value();
    topology.bisection.reset();
    const Bisection found = find_bisection(topology);
    CHECK(found.channels == known);
    CHECK(found.cuts.at(0).size() == known);
    CHECK(found.exact == (name != "mesh:16x16"));
}

TEST_CASE("the bisection of a random graph equals the least of all even divisions") {
    Random random{1, Random::Purpose::testbench, 0};
    for (int trial = 0; trial < 30; ++trial) {
        Topology topology;
        topology.routers.resize(4 + random.below(7));
        const auto routers = static_cast<RouterId>(topology.routers.size());
        for (unsigned i = 0; i < 3 * routers; ++i)
            topology.channels.push_back({{random.below(routers)}, {random.below(routers)}});
        for (unsigned i = 0; i < routers + 2; ++i) {
            const Port port{i < 2 ? i : random.below(routers)};
            topology.terminals.push_back({port, port});
        }
        std::pair<long, long> best{routers + 2, 0};  // imbalance, then channels
        for (unsigned sides = 0; sides < 1U << routers; ++sides) {
            const auto side = [&](Port port) { return (sides >> port.router & 1U) != 0; };
            const long nodes = std::ranges::count_if(topology.terminals, side, &Terminal::injection);
            const long cut = std::ranges::count_if(
                topology.channels, [&](auto& each) { return side(each.from) != side(each.to); });
            best = std::min(best, {std::abs(2 * nodes - topology.nodes()), cut});
        }
        const Bisection found = find_bisection(topology);
        CHECK(found.exact);
        CHECK(found.channels == best.second);
    }
}

TEST_CASE("path diversity, crosspoints, wire and area follow from the shape") {
    const Structure mesh = measure_structure(topology_of("mesh:4x4"));
    CHECK(mesh.paths.most == 20);  // 6 choose 3
    CHECK((mesh.least_degree == 2 && mesh.most_degree == 4 && mesh.radix == 5));
    CHECK(mesh.crosspoints == 4 * 9 + 8 * 16 + 4 * 25);
    CHECK(mesh.wire_length == Approx(48));
    CHECK(measure_structure(topology_of("hypercube:5")).paths.most == 120);
    CHECK(measure_structure(topology_of("benes:16")).paths.fewest == 16 / 2.0);
    CHECK(measure_structure(topology_of("clos:3,2,4")).crosspoints == 2 * 4 * 2 * 3 + 3 * 4 * 4);
    CHECK(measure_structure(topology_of("folded-torus:8x8")).longest_wire == Approx(2));
    // Routers of 10 channel ends, and two more tracks in each row and column for the links that wrap.
    CHECK(thompson_layout(topology_of("torus:8x8")).area() == 8 * 12 * 8 * 12);
    const Topology cube = topology_of("hypercube:10");
    CHECK(thompson_layout(cube).area() > least_thompson_area(cube.bisection.value()));
}

TEST_CASE("faults change the topology's figures and the loads") {
    NetworkSpec spec{.topology = "ring:8"};
    spec.failed_links = {"7-0"};
    const AnalysisReport cut = report_of(spec);
    CHECK((cut.topology.structure.channels == 14 && cut.topology.diameter == 7 &&
           cut.topology.bisection.channels == 2));
    CHECK(cut.routed->figures.throughput.hops >= 2.625);
}

TEST_CASE("the best radix solves k ln^2 k = the aspect ratio") {
    for (const unsigned k : {5, 40, 127}) {
        const double ratio = k * std::pow(std::log(k), 2);
        const RadixChoice choice = best_radix(2048, ratio * 16 / 20 / std::log(2048), 20, 16);
        CHECK(choice.aspect_ratio == Approx(ratio));
        CHECK(choice.radix == k);
    }
}

TEST_CASE("the worst permutation is as bad as any") {
    const auto [topology, routing] = GENERATE(table<std::string, std::string>({{"mesh:3x2", "dor"},
                                                                               {"mesh:3x2", "romm"},
                                                                               {"mesh:3x2", "o1turn"},
                                                                               {"ring:6", "dor"},
                                                                               {"ring:5", "valiant"},
                                                                               {"clos:2,3,2", ""}}));
    INFO(topology << " " << routing);
    const RoutedNetwork network{{.topology = topology, .routing = routing}};
    auto permutation = identity(network.topology().nodes());
    double most = 0;
    do most = std::max(most, max_load(network, permutation));
    while (std::ranges::next_permutation(permutation).found);
    CHECK(max_load(network, worst_permutation(network)) == Approx(most));
}

TEST_CASE("worst cases have their closed forms") {
    const auto worst = [](const std::string& topology, const std::string& routing) {
        const RoutedNetwork network{{.topology = topology, .routing = routing}};
        return max_load(network, worst_permutation(network));
    };
    CHECK(worst("mesh:8x8", "dor") == Approx(8 - 1));
    CHECK(worst("mesh:8x8", "o1turn") == Approx(8 / 2.0));
    CHECK(worst("mesh:8x8", "valiant") == Approx(8 / 2.0));
    CHECK(worst("butterfly:2,6", "") == Approx(std::sqrt(64)));
    CHECK_THAT(refusal([&] { worst("mesh:4x4", "adaptive"); }), mentions("oblivious"));
}

TEST_CASE("the heaviest assignment equals the best of all") {
    Random random{2, Random::Purpose::testbench, 0};
    for (int trial = 0; trial < 40; ++trial) {
        std::vector weights(1 + random.below(5), std::vector<double>(5));
        for (auto& row : weights) std::ranges::generate(row, [&] { return random.below(6); });
        const auto weight = [&](const std::vector<unsigned>& columns) {
            double sum = 0;
            for (std::size_t row = 0; row < weights.size(); ++row) sum += weights[row][columns[row]];
            return sum;
        };
        auto columns = identity(5);
        double most = 0;
        do most = std::max(most, weight(columns));
        while (std::ranges::next_permutation(columns).found);
        const auto found = heaviest_assignment(weights);
        CHECK(std::set(found.begin(), found.end()).size() == weights.size());
        CHECK(weight(found) == most);
    }
}

TEST_CASE("a switch has N^N states, and N! of them are permutations") {
    const auto [name, states, permutations] = GENERATE(table<std::string, unsigned, unsigned>(
        {{"crossbar:4", 256, 24}, {"crossbar:8", 16'777'216, 40'320}}));
    const SwitchFigures figures = count_permutations(topology_of(name));
    CHECK(figures.switch_states.exact == states);
    CHECK(figures.switch_permutations.exact == permutations);
    CHECK(figures.blocking == BlockingClass::strictly_non_blocking);
    CHECK(!Count::factorial(64).exact);
    CHECK(Count::factorial(64).log10 == Approx(std::lgamma(65) / std::log(10)));
}

TEST_CASE("the count of passing permutations equals a trial of them all") {
    const auto [name, switches, passing] =
        GENERATE(table<std::string, unsigned, unsigned>({{"omega:8", 12, 4096},
                                                         {"baseline:8", 12, 4096},
                                                         {"benes:8", 20, 40'320},
                                                         {"delta:3x2", 5, 6 * 6 * 2 * 2 * 2},
                                                         {"clos:2,2,3", 8, 720},
                                                         {"clos:2,3,2", 6, 0},
                                                         {"bus:3", 2, 0}}));
    INFO(name);
    const Topology topology = topology_of(name);
    CHECK(topology.routers.size() == switches);
    CHECK(count_permutations(topology).passing.exact == passing);
    auto permutation = identity(topology.nodes());
    unsigned passed = 0;
    do passed += set_switches(topology, permutation).conflict ? 0 : 1;
    while (std::ranges::next_permutation(permutation).found);
    CHECK(passed == passing);
}

TEST_CASE("the switch settings of a rearrangeable network make the permutation") {
    const std::string name =
        GENERATE("benes:2", "benes:8", "benes:32", "benes:27,3", "clos:4,4,5", "clos:5,3,6", "crossbar:5");
    INFO(name);
    const Topology topology = topology_of(name);
    Random random{3, Random::Purpose::testbench, 0};
    for (int trial = 0; trial < 20; ++trial) {
        const auto permutation = shuffled(topology.nodes(), random);
        const SwitchSettings settings = set_switches(topology, permutation);
        REQUIRE(!settings.conflict);
        CHECK(traced(topology, settings) == permutation);
    }
}

TEST_CASE("an Omega network passes a shift, and names the conflict in a bit reversal") {
    const Topology omega = topology_of("omega:8");
    CHECK(omega.stages == std::vector<unsigned>{4, 4, 4});
    const std::vector<NodeId> shift{3, 4, 5, 6, 7, 0, 1, 2};
    CHECK(traced(omega, set_switches(omega, shift)) == shift);
    // Nodes 0 and 4 share the first switch, and both their destinations have a top bit of 0.
    const Conflict conflict = set_switches(omega, {0, 4, 2, 6, 1, 5, 3, 7}).conflict.value();
    CHECK((conflict.first_source == 0 && conflict.second_source == 4 && conflict.output.router == 0 &&
           conflict.output.index == 0));
}

TEST_CASE("a Clos network's class follows from its middle switches") {
    for (unsigned middles = 1; middles <= 6; ++middles) {
        const BlockingClass expected = middles >= 2 * 3 - 1 ? BlockingClass::strictly_non_blocking
                                       : middles >= 3       ? BlockingClass::rearrangeable
                                                            : BlockingClass::blocking;
        CHECK(count_permutations(topology_of(fmt::format("clos:{},3,4", middles))).blocking == expected);
    }
    CHECK(count_permutations(topology_of("benes:16")).blocking == BlockingClass::rearrangeable);
    CHECK(count_permutations(topology_of("omega:16")).blocking == BlockingClass::blocking);
}

}  // namespace
}  // namespace weft::test
