#include "tests/support/catch.hpp"
#include "tests/support/command.hpp"
#include "tests/support/files.hpp"

namespace weft::test {
namespace {

nlohmann::json run(Arguments arguments, int status = 0) {
    arguments.insert(arguments.begin(), "run");
    auto result = weft_json(std::move(arguments), status);
    result.erase("host");
    return result;
}

double number(const nlohmann::json& value) {
    return value.get<double>();
}

TEST_CASE("a lightly loaded mesh gives the closed-form figures") {
    const auto result = run({"--rate", "0.002"});
    CHECK(result["status"] == "ok");
    CHECK(result["measurement"]["steady"] == true);
    CHECK(result["packets"]["created"] == result["packets"]["delivered"]);
    CHECK(number(result["hops"]) == Approx(5.25).epsilon(0.01));
    CHECK(number(result["latency"]["mean"]) == Approx(4 * (number(result["hops"]) + 1) + 5).epsilon(0.002));
    CHECK(result["latency"]["min"] == 9);
    CHECK(number(result["offered"]) == Approx(0.002).epsilon(0.02));
    CHECK(number(result["accepted"]) == Approx(0.002).epsilon(0.02));
}

TEST_CASE("each link's use follows from the pattern") {
    const auto result = run({"--topology", "line:4", "--traffic", "bitcomp", "--rate", "0.2"});
    REQUIRE(result["links"].size() == 6);
    for (const auto& link : result["links"]) {
        const bool in_the_middle = link["from"].get<int>() + link["to"].get<int>() == 3;
        CHECK(number(link["utilization"]) == Approx(in_the_middle ? 0.4 : 0.2).epsilon(0.04));
    }
}

TEST_CASE("queueing at the source is that of a discrete M/D/1 queue") {
    const auto result =
        run({"--topology", "line:1", "--rate", "0.6", "--packet", "4", "--cycles", "2000000"});
    CHECK(number(result["latency"]["queueing"]) == Approx(0.6 * (4 - 1) / (2 * (1 - 0.6))).epsilon(0.03));
}

TEST_CASE("the confidence interval covers the long-run mean") {
    const Arguments network{"--topology", "mesh:4x4", "--rate", "0.5", "--warmup", "1000", "--cycles"};
    const auto with = [&](const std::string& cycles, int seed) {
        Arguments arguments = network;
        arguments.insert(arguments.end(), {cycles, "--seed", std::to_string(seed)});
        return run(arguments)["latency"];
    };
    const double truth = number(with("1000000", 0)["mean"]);
    int covered = 0;
    int covered_by_a_third = 0;
    for (int seed = 1; seed <= 40; ++seed) {
        const auto latency = with("10000", seed);
        const double error = std::abs(number(latency["mean"]) - truth);
        covered += error <= number(latency["ci95"]) ? 1 : 0;
        covered_by_a_third += error <= number(latency["ci95"]) / 3 ? 1 : 0;
    }
    CHECK(covered >= 34);
    CHECK(covered_by_a_third <= 30);
}

TEST_CASE("a saturated run says so and gives no latency") {
    const Arguments overload = GENERATE(
        Arguments{"--rate", "0.45"}, Arguments{"--rate", "1", "--warmup", "0", "--cycles", "300"},
        // Only the flows over one link are too much here: it carries 7 times the rate.
        Arguments{"--traffic", "transpose", "--rate", "0.15"},
        Arguments{"--traffic", "transpose", "--rate", "0.17", "--warmup", "1000", "--cycles", "3000"},
        Arguments{"--topology", "ring:8", "--traffic", "tornado", "--rate", "0.4"});
    const auto result = run(overload);
    CAPTURE(overload);
    CHECK(result["status"] == "saturated");
    CHECK(result["latency"]["mean"].is_null());
    CHECK(result["packets"]["created"] == result["packets"]["delivered"]);
    CHECK(number(result["accepted"]) < number(result["offered"]));
}

TEST_CASE("a heavy load that the network carries is not called saturated") {
    const Arguments load = GENERATE(Arguments{"--rate", "0.39", "--cycles", "60000"},
                                    Arguments{"--traffic", "transpose", "--rate", "0.135"},
                                    Arguments{"--topology", "line:1", "--rate", "1", "--packet", "1"},
                                    Arguments{"--topology", "mesh:4x4", "--rate", "0.3", "--packet", "200"});
    CAPTURE(load);
    CHECK(run(load)["status"] == "ok");
}

TEST_CASE("a run that is too short is not called steady") {
    CHECK(run({"--warmup", "0", "--cycles", "100"})["measurement"]["steady"] == false);
}

TEST_CASE("a stuck network ends the run with a ring of waits") {
    const auto result = run(
        {"--topology", "ring:8", "--vcs", "1", "--rate", "0.9", "--set", "network.ring_channels=shared"}, 1);
    CHECK(result["status"] == "deadlock");
    CHECK(result["packets"]["created"] > result["packets"]["delivered"]);
    for (int router = 0; router < 8; ++router) {
        CHECK_THAT(result["waits"].dump(), mentions("in router " + std::to_string(router)));
    }
}

TEST_CASE("the summary of a deadlock in the warm-up counts no measured cycle") {
    const Outcome outcome = weft_command({"run", "--topology", "ring:8", "--vcs", "1", "--rate", "0.9",
                                          "--warmup", "100000", "--set", "network.allow_deadlock=true"});
    CHECK_THAT(outcome.out, mentions("1 virtual channel of") && mentions(", all of them warm-up\n"));
}

TEST_CASE("a ring with one virtual channel is shown to deadlock, by proof and by simulation") {
    const auto analysis = weft_json({"analyze", "--topology", "ring:8", "--vcs", "1"}, 1);
    CHECK(analysis["deadlock"]["cycle"].size() == 8);
    CHECK(run({"--topology", "ring:8", "--vcs", "1", "--rate", "0.9", "--set", "network.allow_deadlock=true"},
              1)["status"] == "deadlock");
}

TEST_CASE("no link is more than full at the fast level") {
    const auto result = run({"--timing", "fast", "--rate", "0.9", "--warmup", "500", "--cycles", "2000"});
    double busiest = 0;
    for (const auto& link : result["links"]) busiest = std::max(busiest, number(link["utilization"]));
    CHECK(busiest == 1);
}

TEST_CASE("the summary names the settings that differ from the default") {
    const Outcome outcome =
        weft_command({"run", "--topology", "line:2", "--cycles", "100", "--backpressure", "on-off"});
    CHECK_THAT(outcome.out, mentions("Settings  network.backpressure: on-off\nTraffic"));
}

TEST_CASE("the seed alone decides the result, whatever the clocking") {
    const Arguments load{"--topology", "torus:4x3", "--rate", "0.4", "--cycles", "3000"};
    const auto with = [&](const std::string& option, const std::string& value) {
        Arguments arguments = load;
        arguments.insert(arguments.end(), {option, value});
        return run(arguments);
    };
    CHECK(with("--clocking", "free-running") == run(load));
    auto slow = with("--clock", "333 MHz");
    const auto usual = run(load);
    CHECK(number(slow["energy"]["leakage"]) / number(usual["energy"]["leakage"]) == Approx(1000.0 / 333));
    slow["energy"] = usual["energy"];
    CHECK(slow == usual);
    CHECK(with("--seed", "2") != run(load));
}

TEST_CASE("options override a platform file, however it was saved") {
    const ScratchFolder folder;
    const auto file = folder.write("soc.yaml",
                                   "\xEF\xBB\xBF"
                                   "format: 1\r\n\r\nNetwork:\r\n  topology: Mesh:3X3\r\n  vcs: 1\r\n"
                                   "  router: {speculative: yes}\r\ntraffic:\r\n  packet: [1, 5]");
    CHECK(run({file, "--vcs", "2"}) == run({"--topology", "mesh:3x3", "--vcs=2", "--packet", "1,5", "--set",
                                            "network.router.speculative=true"}));
}

TEST_CASE("the reference page is the output of weft list") {
    CHECK(weft_command({"list"}).out == read_file(source_path("docs/reference.md")));
}

}  // namespace
}  // namespace weft::test
