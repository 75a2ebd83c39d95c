#include "tests/support/catch.hpp"
#include "tests/support/command.hpp"
#include "tests/support/files.hpp"

namespace weft::test {
namespace {

nlohmann::json run(const std::string& timing, Arguments arguments) {
    arguments.insert(arguments.begin(), {"run", "--timing", timing});
    return weft_json(std::move(arguments));
}

double latency(const nlohmann::json& result) {
    return result["latency"]["mean"];
}

struct Workload {
    std::string topology;
    std::string pattern;
    std::string packet;
    double saturation;  ///< Measured at the cycle level: the load that triples latency.

    [[nodiscard]] Arguments at(double share) const {
        const std::string cycles = topology.ends_with("4x4") ? "40000" : "12000";
        return {"--topology", topology, "--traffic", pattern,
                "--packet",   packet,   "--rate",    std::to_string(share * saturation),
                "--warmup",   "1000",   "--cycles",  cycles};
    }
};

void check_accuracy(const std::vector<Workload>& workloads) {
    for (const Workload& workload : workloads) {
        INFO(workload.topology << " " << workload.pattern << " " << workload.packet);
        for (const double share : {0.3, 0.7}) {
            const auto cycle = run("cycle", workload.at(share));
            const auto fast = run("fast", workload.at(share));
            CHECK(latency(fast) == Approx(latency(cycle)).epsilon(0.05));
            CHECK(fast["packets"]["measured"] == cycle["packets"]["measured"]);
            CHECK(fast["hops"] == cycle["hops"]);
            CHECK(fast["accepted"].get<double>() == Approx(cycle["accepted"].get<double>()).epsilon(0.01));
            CHECK(cycle["optimistic"] == false);
            CHECK((share > 0.3 || fast["optimistic"] == false));
        }
        CHECK(run("fast", workload.at(0.95))["optimistic"] == true);
    }
}

TEST_CASE("fast timing is within 5% up to 70% of saturation on small meshes") {
    check_accuracy({{"mesh:4x4", "uniform", "1", 0.77},
                    {"mesh:4x4", "uniform", "4", 0.71},
                    {"mesh:4x4", "uniform", "16", 0.57},
                    {"mesh:4x4", "uniform", "2,32", 0.44},
                    {"mesh:4x4", "shuffle", "8", 0.49}});
}

TEST_CASE("fast timing is within 5% up to 70% of saturation on larger meshes") {
    check_accuracy({{"mesh:8x8", "uniform", "4", 0.41},
                    {"mesh:8x8", "transpose", "4", 0.15},
                    {"mesh:8x8", "tornado", "16", 0.25},
                    {"mesh:12x12", "uniform", "8", 0.27}});
}

TEST_CASE("fast timing is within 5% up to 70% of saturation on tori") {
    check_accuracy({{"torus:4x4", "uniform", "8", 0.73},
                    {"torus:4x4", "transpose", "16", 0.51},
                    {"torus:8x8", "uniform", "1", 0.6},
                    {"torus:8x8", "uniform", "4", 0.54},
                    {"torus:8x8", "tornado", "4", 0.21}});
}

TEST_CASE("both levels load the same links") {
    const Arguments arguments{"--topology", "torus:4x4", "--rate",   "0.3",
                              "--warmup",   "500",       "--cycles", "5000"};
    const auto cycle = run("cycle", arguments)["links"];
    const auto fast = run("fast", arguments)["links"];
    REQUIRE(fast.size() == 64);
    for (std::size_t link = 0; link < fast.size(); ++link) {
        CHECK(fast[link]["flits"].get<double>() == Approx(cycle[link]["flits"].get<double>()).margin(30));
    }
}

TEST_CASE("fast timing finds saturation, and warns on the way to it") {
    const auto overloaded =
        run("fast", {"--topology", "mesh:4x4", "--traffic", "transpose", "--rate", "0.5"});
    CHECK(overloaded["status"] == "saturated");
    CHECK(overloaded["timing"] == "fast");
    CHECK(overloaded["packets"]["created"] == overloaded["packets"]["delivered"]);
    for (const auto& link : overloaded["links"]) CHECK(link["utilization"] < 1.01);

    const auto summary = [](const char* rate) {
        return weft_command({"run", "--timing", "fast", "--rate", rate}).out;
    };
    CHECK_THAT(summary("0.38"), mentions("OPTIMISTIC"));
    CHECK_THAT(summary("0.1"), !mentions("OPTIMISTIC"));
}

TEST_CASE("fast timing replays a trace with its dependencies") {
    const Arguments arguments{"--trace", source_path("examples/coherence.tra.bz2")};
    const auto cycle = run("cycle", arguments);
    const auto fast = run("fast", arguments);
    CHECK(fast["packets"] == cycle["packets"]);
    CHECK(fast["links"][0]["flits"] == cycle["links"][0]["flits"]);
    CHECK(latency(fast) == Approx(latency(cycle)).epsilon(0.05));
    CHECK(fast["cycles"].get<double>() == Approx(cycle["cycles"].get<double>()).epsilon(0.01));
}

TEST_CASE("fast timing refuses by name what it cannot honour") {
    for (const std::string setting :
         {"network.clocking=free-running", "network.buffer=4", "network.ring_channels=shared",
          "network.router.switch_allocator=islip", "network.router.vc_allocator_iterations=2",
          "network.router.vc_release=tail-credit", "network.router.staging=rounds"}) {
        const Outcome outcome =
            weft_command({"run", "--timing", "fast", "--topology", "torus:4x4", "--set", setting});
        CHECK(outcome.status == 2);
        CHECK_THAT(outcome.err, mentions(setting.substr(0, setting.find('=')) + ": fast timing"));
    }
    const ScratchFolder folder;
    CHECK_THAT(weft_command({"run", "--timing", "fast", "--vcd", folder / "a.vcd"}).err, mentions("--vcd"));
    CHECK(std::filesystem::is_empty(folder / ""));
}

}  // namespace
}  // namespace weft::test
