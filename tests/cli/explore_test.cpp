#include <fmt/format.h>

#include <filesystem>
#include <set>
#include <sstream>

#include "tests/support/catch.hpp"
#include "tests/support/command.hpp"
#include "tests/support/files.hpp"

namespace weft::test {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr const char* six_designs =
    "set: {topology: 'mesh:2x2', cycles: 1000}\nchoices: {vcs: [1, 2, 4], buffer: [2, 8]}\n";

/// A study in a folder of its own.
struct Bench {
    explicit Bench(const std::string& text) : study{folder.write("study.yaml", text)} {}

    [[nodiscard]] Arguments command(Arguments more = {}) const {
        more.insert(more.begin(), {"explore", study, "--out", folder / "out"});
        return more;
    }

    /// A launcher with these lines of shell. They find the number of the call, from 1, in $call.
    [[nodiscard]] Arguments launched_by(const std::string& lines) const {
        const std::string script =
            folder.write("launch me", "cd \"${0%/*}\"\necho \"$*\" >>calls\ncall=$(wc -l <calls)\n" + lines);
        return command({"--jobs", "1", "--launcher", fmt::format("sh '{}'", script)});
    }

    ScratchFolder folder;
    std::string study;
};

Json without_host(Json json) {
    json.erase("host");
    return json;
}

std::ptrdiff_t count(const Json& result, const char* stage, const char* verdict) {
    return std::ranges::count_if(
        result["designs"], [&](auto& each) { return each["stage"] == stage && each["verdict"] == verdict; });
}

TEST_CASE("a study's front is that of separate cycle-level runs, though it spares many of them") {
    const std::vector<std::string> topologies{"line:8", "ring:8", "mesh:4x2", "crossbar:8"};
    const std::vector<std::string> buffers{"2", "8", "16"};
    const std::vector<std::string> delays{"0", "2"};
    const Bench bench{
        "set: {rate: 0.6, packet: 2, cycles: 2000, warmup: 500}\n"
        "choices:\n"
        "  topology: ['line:8', 'ring:8', 'mesh:4x2', 'crossbar:8']\n"
        "  network: {buffer: [2, 8, 16], router: {route_delay: [0, 2]}}\n"
        "objectives: [latency, area]\n"};
    std::vector<std::pair<double, double>> costs;
    for (std::size_t i = 0; i < 24; ++i) {
        const Json run = weft_json({"run", "--rate", "0.6", "--packet", "2", "--cycles", "2000", "--warmup",
                                    "500", "--topology", topologies[i / 6], "--buffer", buffers[i / 2 % 3],
                                    "--set", "network.router.route_delay=" + delays[i % 2]});
        costs.push_back(run["status"] == "ok"
                            ? std::pair<double, double>{run["latency"]["mean"], run["area"]["mm2"]}
                            : std::pair{HUGE_VAL, HUGE_VAL});
    }
    std::set<std::size_t> expected;
    for (std::size_t i = 0; i < costs.size(); ++i) {
        const auto beats = [&](auto& other) {
            return other != costs[i] && other.first <= costs[i].first && other.second <= costs[i].second;
        };
        if (std::ranges::none_of(costs, beats)) expected.insert(i);
    }
    const Json result = weft_json(bench.command());
    std::set<std::size_t> found;
    for (const Json& design : result["front"]) found.insert(design["design"].get<std::size_t>());
    CHECK(found == expected);
    CHECK(count(result, "analysis", "fails") == 6);
    CHECK(count(result, "fast", "dominated") > 0);
    CHECK(weft_json(bench.command({"--exhaustive"}))["front"] == result["front"]);
}

TEST_CASE("a study finds a cheaper phone that passes, and its file runs from any folder") {
    const Bench bench{fmt::format(
        "platform: {}\n"
        "choices:\n  flit: [2 B, 16 B]\n  vcs: [2, 4]\n"
        "  qos: {{none: {{}}, urgent: {{devices: {{display: {{priority: 1}}, camera: {{priority: 1}}}}}}}}\n"
        "objectives: [area, gpu.throughput]\nconstraints: {{display.latency_p99: 1 us}}\n",
        source_path("examples/platforms/phone.yaml"))};
    const Json result = weft_json(bench.command());
    CHECK(result["baseline"]["verdict"] == "fails");
    CHECK(count(result, "analysis", "fails") == 4);
    const Json& best = result["front"][0];
    CHECK(best["choices"]["qos"] == "urgent");
    CHECK(best["figures"]["area"] < result["baseline"]["figures"]["area"]);
    const Json run = weft_json({"run", best["file"]});
    CHECK(run["area"]["mm2"] == best["figures"]["area"]);
    CHECK(run["flows"]["gpu"]["bytes_per_second"].get<double>() / 1e9 == best["figures"]["gpu.throughput"]);
    CHECK(run["flows"]["display"]["latency_ns"]["p99"] == best["figures"]["display.latency_p99"]);
    CHECK(weft_json(bench.command({"--exhaustive"}))["front"] == result["front"]);
}

TEST_CASE("a study can rank designs by saturation, and rules out those that can deadlock") {
    const Bench bench{
        "set: {topology: 'mesh:3x3', run.precision: 0.05}\nchoices: {routing: [dor, valiant, minimal]}\n"
        "objectives: saturation\n"};
    const Json result = weft_json(bench.command());
    REQUIRE(result["front"].size() == 1);
    CHECK(result["front"][0]["choices"]["routing"] == "dor");
    CHECK(result["front"][0]["figures"]["saturation"] ==
          weft_json({"sweep", result["front"][0]["file"]})["saturation"]);
    CHECK_THAT(result["designs"][2]["reason"], mentions("can deadlock"));
}

TEST_CASE("a study in which nothing passes fails, and leaves no earlier front behind") {
    const Bench bench{six_designs};
    const std::string file = weft_json(bench.command())["front"][0]["file"];
    std::ignore =
        bench.folder.write("study.yaml", fmt::format("{}constraints: {{latency: 1 ns}}\n", six_designs));
    CHECK(weft_json(bench.command(), 1)["front"].empty());
    CHECK(!fs::exists(file));
}

TEST_CASE("a killed study resumes to the same result, for any number of workers") {
    const Bench bench{six_designs};
    const Json whole = weft_json(bench.command({"--jobs", "3"}));
    fs::remove_all(bench.folder / "out");
    const std::string signal = GENERATE("KILL", "TERM");
    const Outcome killed = weft_command(
        bench.launched_by(fmt::format("[ $call = 6 ] && kill -{} $PPID && exit\nexec \"$@\"\n", signal)));
    CHECK(killed.status == -1);
    if (signal == "TERM") CHECK_THAT(killed.err, mentions("same command again to resume"));
    const Json resumed = weft_json(bench.command());
    CHECK(resumed["host"]["reused"] >= 4);
    CHECK(resumed["host"]["simulated"] > 0);
    CHECK(without_host(resumed) == without_host(whole));
}

TEST_CASE("a worker behind a launcher does not outlive its study") {
    const Bench bench{"choices: {cycles: [1e11]}\nobjectives: area\nset: {topology: 'line:2', cycles: 10}\n"};
    const Outcome killed =
        weft_command(bench.launched_by("[ $call -lt 3 ] && exec \"$@\"\nexec 3<&0\nflock held \"$@\" <&3 &\n"
                                       "while flock -n held true; do sleep 0.01; done\nkill -KILL $PPID\n"));
    CHECK(killed.status == -1);
    CHECK(execute({"flock", "-w", "60", bench.folder / "held", "true"}).status == 0);
}

TEST_CASE("a stored run is not reused once an input or the program has changed") {
    const Bench bench{"platform: soc/p.yaml\nchoices: {vcs: [2]}\nobjectives: area\n"};
    fs::create_directory(bench.folder / "soc");
    std::ignore = bench.folder.write("soc/p.yaml",
                                     "network: {topology: 'file:net.anynet'}\ndevices:\n"
                                     "  ram: {type: memory, node: 1, size: 1 MiB}\n"
                                     "  ip: {type: replay, node: 0, file: ip.csv}\n");
    const auto write = [&](const char* name, const std::string& text) {
        std::ignore = bench.folder.write(name, text);
    };
    const auto reused = [&] { return weft_json(bench.command())["host"]["reused"]; };
    write("soc/net.anynet", "router 0 node 0 router 1\nrouter 1 node 1\n");
    write("soc/ip.csv", "time_ns,command,address,bytes\n0,read,0,64\n");
    CHECK(reused() == 0);
    CHECK(reused() == 2);
    write("soc/ip.csv", "time_ns,command,address,bytes\n0,read,0,32\n");
    CHECK(reused() == 0);
    write("soc/net.anynet", "router 0 node 1 router 1\nrouter 1 node 0\n");
    CHECK(reused() == 0);

    write("weft", read_file(binary_path("weft")) + "another build");
    fs::permissions(bench.folder / "weft", fs::perms::owner_all);
    Arguments words = bench.command({"--json"});
    words.insert(words.begin(), bench.folder / "weft");
    CHECK(Json::parse(execute(words).out)["host"]["reused"] == 0);
}

TEST_CASE("a study stops if an input changes under it") {
    const Bench bench{"set: {topology: 'file:net.anynet', cycles: 100}\nchoices: {vcs: [1, 2]}\n"};
    std::ignore = bench.folder.write("net.anynet", "router 0 node 0 router 1\nrouter 1 node 1\n");
    const Outcome outcome = weft_command(bench.launched_by("touch -d 2001-01-01 net.anynet\nexec \"$@\"\n"));
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, mentions("net.anynet changed during the runs"));
    CHECK(fs::is_empty(bench.folder / "out/store"));
}

TEST_CASE("a design whose worker dies does not end a study, and runs the next time") {
    const Bench bench{six_designs};
    const Json result =
        weft_json(bench.launched_by("echo a banner; cat >in\ngrep -q 'vcs: 1' in && grep -q 'buffer: 2' in "
                                    "&& kill -SEGV $$\nexec \"$@\" <in\n"));
    CHECK(count(result, "cycle", "error") == 1);
    CHECK_THAT(result["designs"][0]["reason"], mentions("Segmentation fault"));
    const Json again = weft_json(bench.command());
    CHECK(again["host"]["simulated"] == 1);
    CHECK(again["designs"][0]["verdict"] == "front");
}

TEST_CASE("a study's text stays text in the CSV, and never reaches the launcher's command") {
    const Bench bench{
        "set: {topology: 'line:2', duration: 1 us, devices: {ram: {type: memory, node: 1, size: 1 MiB},\n"
        "      -1-1: {type: traffic, node: 0, target: ram, read: 1 GB/s, require: {latency_max: 1 ns}}}}\n"
        "choices: {'@x': {'=1+1': {vcs: 1}, '$(touch hit), \"</script>\"': {vcs: 2}}}\n"};
    Arguments arguments = bench.launched_by("exec sh -c \"$*\"\n");
    arguments.insert(arguments.end(), {"--csv", bench.folder / "d.csv"});
    CHECK(weft_command(arguments).status == 1);
    const std::string table = read_file(bench.folder / "d.csv");
    CHECK_THAT(table, mentions("stage,'@x,") && mentions(",'=1+1,") && mentions(",\"'-1-1: max latency"));
    CHECK_THAT(table, mentions(",\"$(touch hit), \"\"</script>\"\"\","));
    std::istringstream calls{read_file(bench.folder / "calls")};
    for (std::string line; std::getline(calls, line);)
        CHECK(line == fs::canonical(binary_path("weft")).string() + " worker");
}

TEST_CASE("a bad study is refused at its line") {
    const std::string ten = "[1, 2, 3, 4, 5, 6, 7, 8, 9, 10]";
    const auto [text, complaint] = GENERATE_COPY(table<std::string, std::string>({
        {"", "has no choices"},
        {"choises: {vcs: [1]}", ":1: unknown key of a study \"choises\""},
        {"choices:\n  network.vsc: [1]", ":2: unknown key \"network.vsc\"; the nearest is \"network.vcs\""},
        {"choices:\n  vcs: [1, many]", ":2: network.vcs"},
        {"choices:\n  vcs: 2", ":2: vcs needs a list"},
        {"choices:\n  topology: [fattree:4,2]", "needs quotes"},
        {"choices:\n  timing: [fast]", ":2: a study chooses the timing"},
        {"choices:\n  vcs: [1]\n  network.vcs: [2]", ":3: network.vcs is in two choices"},
        {"choices: &a {network: *a}", ":1:"},
        {"choices: {vcs: [1]}\nobjectives: [speed]", ":2: unknown measure \"speed\""},
        {"choices: {vcs: [1]}\nconstraints: {area: 2}", ":2: \"2\" is not a number of mm2"},
        {"choices: {traffic: [nonsense]}", "no design can be run"},
        {"choices: {vcs: [1]}\nobjectives: [area, Area]", ":2: Area is given twice"},
        {"platform: absent.yaml", "cannot read"},
        {fmt::format("choices: {{vcs: {0}, buffer: {0}, seed: {0}, packet: {0}, cycles: {0}, warmup: {0}}}",
                     ten),
         "limit of 100000 designs"},
    }));
    const Outcome outcome = weft_command(Bench{text}.command());
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, mentions(complaint));
}

TEST_CASE("no output takes the place of an input") {
    const Bench bench{six_designs};
    CHECK_THAT(weft_command(bench.command({"--csv", bench.study})).err, mentions("as an input too"));
    const std::string platform = bench.folder.write("p.yaml", "network: {vcs: 2}\n");
    CHECK_THAT(weft_command({"sweep", platform, "--svg", platform}).err, mentions("as an input too"));
}

TEST_CASE("a study as an editor on Windows saves it gives the same result") {
    const Bench bench{six_designs};
    const Json clean = weft_json(bench.command());
    std::ignore = bench.folder.write("study.yaml",
                                     "\xEF\xBB\xBF\r\nSET: {Topology: 'mesh:2x2', cycles: 1000}\r\n\r\n"
                                     "Choices:\r\n  vcs: [1, 2, 4]\r\n  buffer: [2, 8]\r\n");
    CHECK(without_host(weft_json(bench.command())) == without_host(clean));
}

}  // namespace
}  // namespace weft::test
