#include <fmt/format.h>

#include <numeric>

#include <weft/core/random.hpp>

#include "testbenches/graph/mapping.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace weft::test {
namespace {

/// The graph in a file of that name and text, as "a(seconds) b(seconds) a>b:amount".
std::string read(const std::string& name, const std::string& text, GraphSpec spec = {}) {
    const ScratchFolder folder;
    spec.file = folder.write(name, text);
    const Application graph = read_application(spec);
    std::string shown;
    for (const auto& task : graph.tasks) shown += fmt::format("{}({:g}) ", task.name, task.seconds);
    for (const auto& edge : graph.edges)
        shown +=
            fmt::format("{}>{}:{:g} ", graph.tasks[edge.from].name, graph.tasks[edge.to].name, edge.amount);
    return trimmed(shown);
}

constexpr const char* tgff = R"(@HYPERPERIOD 4
@COMMUN_QUANT 0 {
0 2E3
}
@TASK_GRAPH 0 {
  PERIOD 4
  TASK in TYPE 1 host 0
  TASK out TYPE 0
  ARC a0 FROM in to out TYPE 0
  HARD_DEADLINE d0 ON out AT 3
}
@PROC 0 {
# price
  12
# type version valid task_time
  0 0 1 2e-6
# a comment between rows
  1 0 1 3e-6
}
@PROC 1 {
# type version valid task_time
  0 0 1 5e-6
  1 0 0 0
}
)";

TEST_CASE("a CSV graph reads the same however it was saved") {
    const std::string text = GENERATE(
        "source,destination,bandwidth\na,b c,70\nb c,a,1500\n",
        "\xef\xbb\xbfSource;Destination;Bandwidth\r\na;b c;70\r\n;;\r\nb c;a;1.5e3",
        "My flows\n\nbandwidth\tnote\tdestination\tsource\n70\tx\tb c\ta\n1.5 GB/s\t\ta\tb c\n",
        "\"source\", destination ,bandwidth (GB/s),\n# a comment\n a ,\"b c\",0.07,\n\"b c\",a,1.5,\n");
    CHECK(read("g.csv", text) == "a(0) b c(0) a>b c:70 b c>a:1500");
}

TEST_CASE("task graphs, .app and TGFF files give their times and amounts") {
    CHECK(read("g.csv", "source,destination,bytes,time\na,b,2 KiB,3 us\na,c,64,\nb,,,5 ns\n") ==
          "a(3e-06) b(5e-09) c(0) a>b:2048 a>c:64");
    CHECK(read("g.APP", "# tasks\n[ntasks]\n3\n\n[graph]\n0 1 70\r\n2\t0  5.5", {.scale = 2}) ==
          "0(0) 1(0) 2(0) 0>1:140 2>0:11");
    CHECK(read("g.tgff", tgff) == "in(3e-06) out(2e-06) in>out:250");
    CHECK(read("g.tgff",
               "@GRAPH 0 {\nTASK a TYPE 0\nTASK b TYPE 0\nARC x FROM a TO b TYPE 7\n}\n@GRAPH 1 {\nTASK a "
               "TYPE 0\n}\n"
               "@CORE 0 {\n# type version execution_time\n0 0 4\n}\n",
               {.time_unit = 1e-3, .arc_bytes = 32}) == "0.a(0.004) 0.b(0.004) 1.a(0.004) 0.a>0.b:32");
}

TEST_CASE("a faulty application is refused by file and line") {
    const std::string header = "source,destination,bandwidth\n";
    const auto refused = [](const std::string& name, const std::string& text, const std::string& message,
                            const GraphSpec& spec = {}) {
        CHECK_THAT(refusal([&] { read(name, text, spec); }), mentions(message));
    };
    refused("g.csv", "a,b,1\n", "g.csv: found no header");
    refused("g.csv", header, "no tasks");
    refused("g.csv", header + "a,b,-1\n", "g.csv:2: bandwidth");
    refused("g.csv", header + "a,b,1,500\n", "g.csv:2: the row has 4 cells");
    refused("g.csv", header + "a,b\n", "g.csv:2: bandwidth");
    refused("g.csv", header + "a,b,1\nA,b,1\n", "g.csv:3: \"A\" and \"a\"");
    refused("g.csv", header + "caf\xe9,b,1\n", "UTF-8");
    refused("g.csv", "source,destination,bytes,time\na,b,1,5\n", "g.csv:2: time");
    refused("g.csv", "source,destination,bytes\ns,a,1\na,b,1\nb,a,1\nb,z,1\n", "waits for itself");
    refused("g.csv", "source;destination;bandwidth\na;b;1.500\n",
            "g.csv:2: bandwidth: \"1.500\" is ambiguous");
    refused("g.tgff", "@GRAPH 0 {\nTASKS a TYPE 0\n}\n", "g.tgff:2: expected TASK or ARC");
    refused("g.app", "2\n0 2 5\n", "g.app:2");
    refused("g.app", "2000\n", "to 1024");
    refused("g.tgff", tgff, "g.tgff:7: @proc 1 has no time for type 1", {.processor = 1});
    refused("g.tgff", "@GRAPH 0 {\nTASK a TYPE 0\nARC x FROM a TO b TYPE 0\n}\n",
            "g.tgff:3: there is no task \"b\"");
    refused("g.tgff", "@GRAPH 0 {\nTASK a TYPE 0\n", "has not ended");
}

Application graph_of(unsigned tasks) {
    Application graph;
    graph.tasks.resize(tasks);
    return graph;
}

/// The cost of a placement, and its most load on one channel, by the analysis of the whole traffic.
std::pair<double, double> cost_and_load(const RoutedNetwork& network, const Application& graph,
                                        const std::vector<NodeId>& nodes) {
    TrafficMatrix matrix{network.topology().nodes()};
    for (const auto& edge : graph.edges) matrix.add(nodes[edge.from], nodes[edge.to], edge.amount);
    const auto loads = network.loads(matrix);
    return {std::accumulate(loads.begin(), loads.end(), 0.0), std::ranges::max(loads)};
}

TEST_CASE("small graphs get the best of all placements, within a capacity too") {
    const auto [topology, routing] = GENERATE(table<std::string, std::string>({{"mesh:3x2", "dor"},
                                                                               {"mesh:3x2", "o1turn"},
                                                                               {"uniring:6", ""},
                                                                               {"line:6", "valiant"},
                                                                               {"hring:3x2", ""}}));
    const RoutedNetwork network{{.topology = topology, .routing = routing}};
    Random random{1, Random::Purpose::testbench, 0};
    for (unsigned tasks = 4; tasks <= 6; ++tasks) {
        INFO(topology << " " << routing << ", tasks " << tasks);
        Application graph = graph_of(tasks);
        for (unsigned i = 0; i < 12; ++i)
            graph.edges.push_back({random.below(tasks), random.below(tasks), 1.0 + random.below(50)});
        std::vector<NodeId> nodes{0, 1, 2, 3, 4, 5};
        std::vector<std::pair<double, double>> all;
        do all.push_back(cost_and_load(network, graph, nodes));
        while (std::ranges::next_permutation(nodes).found);

        // With almost no annealing, it is the complete search that finds them.
        const Mapping free = map_tasks(network, graph, {.effort = 0.001});
        CHECK(free.optimal);
        CHECK(free.cost == Approx(std::ranges::min(all).first));
        CHECK(cost_and_load(network, graph, free.nodes).first == Approx(free.cost));

        const double tightest = std::ranges::min(all, {}, &std::pair<double, double>::second).second;
        std::erase_if(all, [&](const auto& each) { return each.second > tightest + 1e-6; });
        const Mapping tight = map_tasks(network, graph, {.capacity = tightest * 1e6, .effort = 0.001});
        CHECK(tight.fits());
        CHECK(tight.cost == Approx(std::ranges::min(all).first));
        CHECK(!map_tasks(network, graph, {.capacity = 0.99 * tightest * 1e6, .effort = 0.001}).fits());
    }
}

TEST_CASE("a shuffled grid of 64 tasks finds its way back onto the mesh") {
    Random random{2, Random::Purpose::testbench, 0};
    std::vector<unsigned> label(64);
    std::iota(label.begin(), label.end(), 0);
    for (unsigned i = 1; i < 64; ++i) std::swap(label[i], label[random.below(i + 1)]);
    Application graph = graph_of(64);
    for (unsigned place = 0; place < 64; ++place) {
        if (place % 8 != 7) graph.edges.push_back({label[place], label[place + 1], 10});
        if (place < 56) graph.edges.push_back({label[place], label[place + 8], 10});
    }
    const Mapping mapping = map_tasks(RoutedNetwork{{}}, graph, {});
    CHECK(mapping.cost == 112 * 10);
    CHECK(mapping.optimal);
}

TEST_CASE("tasks keep off nodes that are out of service, and need a node each") {
    NetworkSpec spec{.topology = "mesh:3x3"};
    spec.failed_routers = {"4"};
    Application star = graph_of(5);
    for (unsigned task = 1; task < 5; ++task) star.edges.push_back({0, task, 1});
    CHECK(std::ranges::count(map_tasks(RoutedNetwork{spec}, star, {}).nodes, 4) == 0);
    CHECK_THAT(refusal([&] { map_tasks(RoutedNetwork{spec}, graph_of(9), {}); }),
               mentions("8 nodes in service"));
}

}  // namespace
}  // namespace weft::test
