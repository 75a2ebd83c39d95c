#include "tests/support/catch.hpp"
#include "tests/support/command.hpp"
#include "tests/support/files.hpp"

namespace weft::test {
namespace {

TEST_CASE("a placement from weft map runs at the graph's bandwidths, with the loads of the analysis") {
    const ScratchFolder folder;
    const std::string graph = source_path("examples/camera.csv");
    const auto mapped = weft_json({"map", graph, "--topology", "mesh:4x3", "--effort", "0.1"});
    const Arguments placed{"--topology", "mesh:4x3",    "--graph",
                           graph,        "--placement", folder.write("p.json", mapped.dump())};
    const auto with_graph = [&](Arguments arguments) {
        arguments.insert(arguments.end(), placed.begin(), placed.end());
        return weft_json(arguments);
    };
    constexpr double megabytes = 17'399;
    const auto analysed = with_graph({"analyze"});
    CHECK(analysed["hops"].get<double>() == Approx(mapped["cost"].get<double>() / megabytes));
    const auto run = with_graph({"run", "--cycles", "200000"});
    CHECK(run["status"] == "ok");
    CHECK(run["accepted"].get<double>() * 12 * 16'000 == Approx(megabytes).epsilon(0.02));
    for (std::size_t link = 0; link < run["links"].size(); ++link)
        CHECK(run["links"][link]["utilization"].get<double>() ==
              Approx(analysed["links"][link]["load"].get<double>()).margin(0.01));
}

TEST_CASE("a task graph ends after its computing and its messages") {
    const ScratchFolder folder;
    const std::string graph = folder.write(
        "g.csv", "source,destination,bytes,time\na,b,64,100 ns\nb,d,16,2 ms\nc,d,16,1 us\nd,,,30 ns\n");
    const std::string placement =
        folder.write("p.json", R"({"placement": {"a": 0, "b": 2, "c": 4, "d": 3}})");
    const std::string timing = GENERATE("cycle", "fast");
    const auto json = weft_json(
        {"run", "--topology", "line:5", "--graph", graph, "--placement", placement, "--timing", timing});
    const auto message = [](int hops, int flits) { return 4 * (hops + 1) + 2 + (flits - 1) + 1; };
    CHECK(json["tasks"]["completion"] == 100 + message(2, 4) + 2'000'000 + message(1, 1) + 30);
    CHECK(json["packets"]["delivered"] == 3);
}

TEST_CASE("weft map fails a graph that does not fit") {
    const ScratchFolder folder;
    const std::string graph = folder.write("g.csv", "source,destination,bandwidth\na,b,900\n");
    CHECK(weft_json({"map", graph})["cost"] == 900);
    CHECK(weft_json({"map", graph, "--capacity", "800 MB/s"}, 1)["fits"] == false);
    CHECK(weft_json({"map", graph, "--topology", "crossbar:2", "--scale", "20"}, 1)["fits"] == false);
}

TEST_CASE("a run refuses a placement or a setting that does not suit its graph") {
    const ScratchFolder folder;
    const std::string graph = folder.write("g.csv", "source,destination,bandwidth\na,b,900\n");
    const auto refused = [&](const std::string& option, const std::string& value,
                             const std::string& message) {
        const Outcome outcome =
            weft_command({"run", "--topology", "line:2", "--graph", graph, option, value});
        CHECK(outcome.status == 2);
        CHECK_THAT(outcome.err, mentions(message));
    };
    refused("--placement", folder.write("p.json", R"({"placement": {"a": 0, "b": 2}})"),
            "task \"b\" needs a node");
    refused("--placement", folder.write("p.json", R"({"placement": {"a": 1, "b": 1}})"),
            "node 1 has two tasks");
    refused("--placement", graph, "not the output of weft map");
    refused("--rate", "0.3", "has no effect");
    refused("--scale", "20", "flits a cycle");
}

}  // namespace
}  // namespace weft::test
