#include "tests/support/catch.hpp"
#include "tests/support/command.hpp"
#include "tests/support/files.hpp"
#include "tests/support/netrace_writer.hpp"

namespace weft::test {
namespace {

/// Three one-flit packets, all due at once, each waiting for the one before; and a long one much later.
std::string write_chain(const ScratchFolder& folder) {
    return write_netrace(
        folder / "chain.tra.gz", 4,
        {{0, 0, 0, 3, 8, {1}}, {0, 1, 3, 0, 8, {2}}, {0, 2, 1, 2, 8, {3}}, {5000, 3, 2, 2, 72, {}}});
}

TEST_CASE("a traced packet waits for its cycle and for those it depends on") {
    const ScratchFolder folder;
    Arguments run{"run", "--topology", "line:4", "--trace", write_chain(folder)};
    const auto whole = weft_json(run);
    CHECK(whole["packets"]["delivered"] == 4);
    CHECK(whole["flits"]["delivered"] == 3 + 5);
    CHECK(whole["cycles"] == 5000 + 6 + 4 + 1);

    run.insert(run.end(), {"--cycles", "100"});
    CHECK(weft_json(run)["cycles"] == (18 + 1) + (18 + 1) + (10 + 1));
    run.insert(run.end(), {"--set", "trace.dependencies=false"});
    CHECK(weft_json(run)["cycles"] == 18 + 1);
}

TEST_CASE("a trace's warm-up is replayed but not measured") {
    const ScratchFolder folder;
    const auto result =
        weft_json({"run", "--topology", "line:4", "--trace", write_chain(folder), "--warmup", "100"});
    CHECK(result["packets"]["delivered"] == 4);
    CHECK(result["packets"]["measured"] == 1);
    CHECK(result["latency"]["mean"] == 10);
}

TEST_CASE("a trace that outruns the network is delivered whole and called saturated") {
    const ScratchFolder folder;
    std::vector<TracePacket> flood(300'000, {0, 0, 0, 0, 8, {}});
    for (std::uint32_t id = 0; id < flood.size(); ++id) flood[id].id = id;
    const auto result =
        weft_json({"run", "--topology", "line:1", "--trace", write_netrace(folder / "flood.tra", 1, flood)});
    CHECK(result["status"] == "saturated");
    CHECK(result["packets"]["delivered"] == flood.size());
}

TEST_CASE("the example trace gives the same result under either clocking") {
    const auto with = [](const std::string& clocking) {
        auto result =
            weft_json({"run", "--trace", source_path("examples/coherence.tra.bz2"), "--clocking", clocking});
        result.erase("host");
        return result;
    };
    const auto gated = with("gated");
    CHECK(gated["status"] == "ok");
    CHECK(gated["packets"]["created"] == gated["packets"]["delivered"]);
    CHECK(gated == with("free-running"));
}

TEST_CASE("a trace that cannot be replayed as asked gives no result") {
    const ScratchFolder folder;
    const std::string trace = source_path("examples/coherence.tra.bz2");
    const std::string bytes = read_file(trace);
    const std::vector<std::pair<Arguments, std::string>> cases{
        {{"run", "--trace", folder.write("cut.tra.bz2", bytes.substr(0, bytes.size() - 5))}, "cut.tra.bz2"},
        {{"run", "--trace", trace, "--topology", "mesh:4x4"}, "the trace has 64 nodes"},
        {{"run", "--trace", trace, "--rate", "0.3"}, "has no effect on a trace"},
    };
    for (const auto& [arguments, cause] : cases) {
        const Outcome outcome = weft_command(arguments);
        CHECK(outcome.status == 2);
        CHECK(outcome.out.empty());
        CHECK_THAT(outcome.err, mentions(cause));
    }
}

}  // namespace
}  // namespace weft::test
