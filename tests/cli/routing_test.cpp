

#include "tests/support/catch.hpp"
#include "tests/support/command.hpp"
#include "tests/support/files.hpp"

namespace weft::test {
namespace {

nlohmann::json run(const Arguments& fixed, const Arguments& more, int status = 0) {
    Arguments arguments{"run"};
    arguments.insert(arguments.end(), fixed.begin(), fixed.end());
    arguments.insert(arguments.end(), more.begin(), more.end());
    return weft_json(arguments, status);
}

/// Whether the network carries a load with a steady latency.
bool carries(const std::string& topology, const std::string& routing, const std::string& pattern,
             double rate) {
    const Arguments load{"--topology", topology, "--vcs", "8", "--warmup", "2000", "--cycles", "4000"};
    return run(load, {"--routing", routing, "--traffic", pattern, "--rate",
                      std::to_string(rate)})["status"] == "ok";
}

TEST_CASE("valiant and adaptive routing carry loads past the bound of dimension order") {
    // Transpose puts seven flows on one link of the mesh, and tornado seven on each of the ring.
    CHECK_FALSE(carries("mesh:8x8", "dor", "transpose", 0.18));
    for (const char* routing : {"valiant", "ugal", "o1turn", "romm", "adaptive", "nonminimal", "odd-even"}) {
        INFO(routing);
        CHECK(carries("mesh:8x8", routing, "transpose", 0.18));
    }
    CHECK_FALSE(carries("ring:16", "dor", "tornado", 0.15));
    CHECK(carries("ring:16", "ugal", "tornado", 0.15));
}

TEST_CASE("valiant halves the throughput of uniform traffic, and ugal does not") {
    CHECK(carries("mesh:8x8", "dor", "uniform", 0.36));
    CHECK(carries("mesh:8x8", "valiant", "uniform", 0.36 / 2));
    CHECK_FALSE(carries("mesh:8x8", "dor", "uniform", 0.48));
    CHECK_FALSE(carries("mesh:8x8", "valiant", "uniform", 0.48 / 2));
    CHECK(carries("mesh:8x8", "ugal", "uniform", 0.3));
}

TEST_CASE("a mesh with all turns deadlocks, unless it may recover") {
    const Arguments load{"--topology", "mesh:4x4", "--routing", "minimal",  "--rate",
                         "0.9",        "--buffer", "2",         "--cycles", "3000"};
    const auto stuck = run(load, {"--vcs", "1"}, 1);
    CHECK(stuck["status"] == "deadlock");
    CHECK(stuck["waits"].size() >= 4);

    const auto recovered = run(load, {"--vcs", "2", "--set", "network.recovery=50"});
    CHECK(recovered["packets"]["delivered"] == recovered["packets"]["created"]);
    CHECK(recovered["packets"]["diverted"] > 0);
    const auto calm =
        run({"--routing", "minimal", "--rate", "0.02", "--cycles", "3000"}, {"--set", "network.recovery=50"});
    CHECK(calm["packets"]["diverted"] == 0);
}

TEST_CASE("selection that sees the load beats selection at random") {
    const auto latency = [](const char* selection) {
        const Arguments load{"--routing", "odd-even", "--traffic", "transpose",
                             "--rate",    "0.2",      "--cycles",  "5000"};
        return run(load, {"--selection", selection})["latency"]["mean"].get<double>();
    };
    const double blind = latency("random");
    for (const char* selection : {"credits", "neighbours", "regional"}) CHECK(latency(selection) < blind);
}

TEST_CASE("a table with a cycle is refused, and deadlocks when it is run anyway") {
    const ScratchFolder folder;
    const std::string table = folder.write("up.txt", "0 1 1\n0 2 1\n1 2 2\n1 0 2\n2 0 0\n2 1 0\n");
    const Arguments load{
        folder.write("ring.yaml", "network: {topology: 'ring:3', routing: 'table:up.txt', vcs: 1}"), "--rate",
        "1"};
    const Outcome refused = weft_command({"run", load[0]});
    CHECK(refused.status == 2);
    CHECK_THAT(refused.err, mentions(table) && mentions("0-1 vc 0, 1-2 vc 0, 2-0 vc 0"));
    CHECK(run(load, {"--set", "network.allow_deadlock=true"}, 1)["status"] == "deadlock");
}

std::uint64_t flits_between(const nlohmann::json& result, int one, int other) {
    std::uint64_t flits = 0;
    for (const auto& link : result["links"]) {
        if ((link["from"] == one && link["to"] == other) || (link["from"] == other && link["to"] == one))
            flits += link["flits"].get<std::uint64_t>();
    }
    return flits;
}

TEST_CASE("traffic goes round links that fail before or during a run, and none is lost") {
    const Arguments load{"--topology",  "mesh:4x4", "--warmup",    "2000",      "--cycles",    "2000",
                         "--fail-link", "5-6",      "--fail-link", "10-9@1000", "--fail-link", "1-2@3000"};
    for (const char* routing : {"dor", "adaptive", "valiant"}) {
        for (const char* rate : {"0.05", "1"}) {
            INFO(routing << " " << rate);
            const auto result = run(load, {"--routing", routing, "--rate", rate});
            CHECK(result["packets"]["delivered"] == result["packets"]["created"]);
            CHECK(flits_between(result, 5, 6) == 0);
            CHECK(flits_between(result, 9, 10) == 0);
            CHECK(flits_between(result, 1, 2) > 0);
        }
    }
}

TEST_CASE("fast timing takes the same way round a failed link") {
    const Arguments load{"--topology", "mesh:4x4", "--fail-link", "5-6", "--cycles", "20000"};
    const auto fast = run(load, {"--timing", "fast"});
    CHECK(flits_between(fast, 5, 6) == 0);
    CHECK(fast["hops"].get<double>() == Approx(run(load, {})["hops"].get<double>()).epsilon(0.02));
    CHECK_THAT(weft_command({"run", "--timing", "fast", "--fail-link", "0-1@9"}).err, mentions("@CYCLE"));
}

TEST_CASE("the packets of a failed router's node are reported as lost") {
    const Arguments load{"--topology", "mesh:4x4", "--warmup", "1000", "--cycles", "30000"};
    const auto result = run(load, {"--fail-router", "5@500"});
    const auto count = [&](const char* key) { return result["packets"][key].get<double>(); };
    CHECK(count("created") == count("delivered") + count("lost"));
    CHECK(count("lost") / count("created") == Approx(1 - 15.0 * 15 / (16 * 16)).epsilon(0.1));
    for (const int neighbour : {1, 4, 6, 9}) CHECK(flits_between(result, 5, neighbour) == 0);
    CHECK(run(load, {"--fail-router", "5@500", "--clocking", "free-running"})["packets"] ==
          result["packets"]);
}

}  // namespace
}  // namespace weft::test
