#include <fmt/format.h>
#include <unistd.h>

#include <iostream>
#include <numeric>

#include <weft/core/text.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/command.hpp"
#include "tests/support/files.hpp"

namespace weft::test {
namespace {

using Json = nlohmann::json;

const std::string markup = "</script><img/src=x>";

/// Writes reports, and then opens them all in one headless Chromium.
class Reports {
public:
    /// Returns the command's JSON.
    Json add(Arguments arguments, int status = 0) {
        pages_.push_back(folder / fmt::format("page-{}.html", pages_.size()));
        arguments.insert(arguments.end(), {"--report", pages_.back()});
        return weft_json(arguments, status);
    }

    /// What report_visitor.html saw of each page, or null without Chromium. Each must be sound.
    Json visit() const {
        if (execute({"sh", "-c", "command -v chromium"}).status != 0) {
            std::cout << "SKIPPED: there is no chromium on the PATH\n";
            return {};
        }
        // A spoilt copy shows that an error and a request would each be heard.
        const std::string spoilt = folder.write(
            "spoilt.html", read_file(pages_.front()) + "<script>spoilt()</script><img src=spoilt.png>");
        const Outcome outcome =
            chromium(fmt::format("file://{}?page={}&page={}", source_path("tests/cli/report_visitor.html"),
                                 fmt::join(pages_, "&page="), spoilt));
        std::vector<std::string> console = split(outcome.err, "\n");
        std::erase_if(console,
                      [](const std::string& line) { return line.find(":CONSOLE") == std::string::npos; });
        CAPTURE(console);
        CHECK(console.size() == 2);
        for (const std::string& line : console) CHECK_THAT(line, mentions("spoilt"));

        const std::size_t start = outcome.out.find("<pre>[") + 5;
        Json seen = Json::parse(outcome.out.substr(start, outcome.out.find("</pre>", start) - start));
        for (std::size_t i = 0; i < pages_.size(); ++i) {
            CAPTURE(i);
            CHECK(seen[i]["requests"] == 0);
            CHECK(seen[i]["scripts"] == 2);
            CHECK(seen[i]["blank"] == 0);
        }
        return seen;
    }

    ScratchFolder folder;

private:
    [[nodiscard]] Outcome chromium(const std::string& address) const {
        Arguments words = split(
            "chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
            "--disable-component-update --disable-sync --allow-file-access-from-files "
            "--enable-logging=stderr --dump-dom",
            " ");
        if (geteuid() == 0) words.emplace_back("--no-sandbox");
        words.insert(words.end(), {"--host-resolver-rules=MAP * ~NOTFOUND",
                                   "--user-data-dir=" + folder / "profile", address});
        return execute(words);
    }

    std::vector<std::string> pages_;
};

double sum(const Json& numbers) {
    return std::accumulate(numbers.begin(), numbers.end(), 0.0,
                           [](double total, double each) { return total + each; });
}

/// The flits of one link in each window of a heat map.
std::vector<long> flits_by_window(const Json& map, std::size_t link) {
    const std::string digits = map["history"]["digits"];
    const std::size_t links = map["links"].size() / 8;
    const long width = map["window"];
    std::vector<long> flits;
    for (long start = 0; start < map["cycles"]; start += width) {
        const double share =
            std::stoi(digits.substr(2 * (flits.size() * links + link), 2), nullptr, 16) / 255.0;
        const long cycles = std::min(width, map["cycles"].get<long>() - start);
        flits.push_back(
            std::lround(share * map["history"]["peak"].get<double>() * static_cast<double>(cycles)));
    }
    return flits;
}

void check_traffic_page(const Json& page, const Json& result) {
    CHECK(page["sections"] == Json{"Link use", "Packet latency", "Energy and area", "To reproduce"});
    CHECK(sum(page["charts"][0]["series"][0]["data"]) == result["packets"]["measured"].get<double>());
    const Json& parts = page["charts"][1]["series"][0]["data"];
    CHECK(sum(parts) == Approx(result["latency"]["mean"].get<double>()));
    CHECK(parts[1].get<double>() == Approx(4 * (result["hops"].get<double>() + 1) + 2));
    CHECK(parts[2] == 3);
    CHECK(sum(page["charts"][3]["series"][0]["data"]) == Approx(result["area"]["mm2"].get<double>()));
    CHECK_THAT(page["window"], mentions("Cycles 0 to "));
}

/// One task computes for 1,000 cycles, and then sends 64 flits to its neighbour.
void check_task_page(const Json& page, const Json& result) {
    CHECK_THAT(page["verdict"], mentions("All 2 tasks finish"));
    CHECK_THAT(page["text"], mentions(markup + " → =1+1"));
    CHECK(page["heatMap"]["names"] == Json{markup, "=1+1"});
    CHECK(page["heatMap"]["window"] == 32);
    const std::vector<long> flits = flits_by_window(page["heatMap"], result["links"][0]["from"] == 0 ? 0 : 1);
    CHECK(std::accumulate(flits.begin(), flits.begin() + 1000 / 32, 0L) == 0);
    CHECK(flits.at(1024 / 32) == 32);
    CHECK(sum(flits) == 64);
}

TEST_CASE("reports of runs open in Chromium with no error or request, and say what the runs found") {
    Reports reports;
    const Json mesh = reports.add({"run", "--topology", "mesh:4x4", "--cycles", "2000"});
    const Json tasks = reports.add(
        {"run", "--topology", "line:2", "--graph",
         reports.folder.write("<b>'.csv",
                              fmt::format("source,destination,bytes,time\n{},=1+1,1 KiB,1 us\n", markup)),
         "--placement",
         reports.folder.write("places.json", Json{{"placement", {{markup, 0}, {"=1+1", 1}}}}.dump())});
    reports.add({"run", source_path("examples/platforms/phone.yaml")}, 1);
    reports.add(
        {"run", "--topology", "crossbar:8", "--traffic", "hotspot", "--rate", "0.9", "--cycles", "500"});
    reports.add({"run", "--topology", "ring:8", "--vcs", "1", "--rate", "0.9", "--set",
                 "network.allow_deadlock=true"},
                1);
    reports.add({"run", "--trace", source_path("examples/coherence.tra.bz2"), "--cycles", "2000", "--timing",
                 "fast"});
    for (const char* topology : {"fattree:2,3", "dragonfly:1,2,1", "omega:8"})
        reports.add({"run", "--topology", topology, "--cycles", "200"});
    const Json pages = reports.visit();
    if (pages.is_null()) return;

    check_traffic_page(pages[0], mesh);
    CHECK_THAT(pages[0]["text"], mentions("weft run --topology mesh:4x4 --cycles 2000 --report "));
    check_task_page(pages[1], tasks);
    CHECK_THAT(pages[1]["text"], mentions(R"(<b>'\''.csv' --placement)"));
    CHECK_THAT(pages[2]["verdict"], mentions("fails: display"));
    CHECK_THAT(pages[2]["header"], mentions("underruns") && mentions("Memory: dram"));
    CHECK_THAT(pages[2]["text"], mentions("encoder"));
    CHECK_THAT(pages[3]["header"], mentions("saturated") && mentions("The link to node 4 is offered"));
    CHECK_THAT(pages[4]["verdict"], mentions("deadlocks"));
    CHECK_THAT(pages[4]["text"], mentions("in router 7"));
    CHECK_THAT(pages[5]["verdict"], mentions("delivers all"));
}

TEST_CASE("reports of a sweep and a study open in Chromium, and draw what they found") {
    Reports reports;
    const Json sweep =
        reports.add({"sweep", reports.folder.write("<img src=x>.yaml", "network: {topology: 'mesh:2x2'}"),
                     "--compare", "vcs=1,2", "--rates", "0.1,0.3", "--cycles", "1000"});
    const std::string choices = fmt::format(
        "set: {{network.topology: 'mesh:2x2', run.cycles: 1000}}\nobjectives: [area, latency]\n"
        "choices: {{size: {{'{}': {{network.buffer: 2}}, '=1+1': {{network.buffer: 8}}}}}}\n",
        markup);
    const Json study = reports.add(
        {"explore", reports.folder.write("study.yaml", choices), "--out", reports.folder / "out"});
    reports.add({"explore", reports.folder.write("hopeless.yaml", choices + "constraints: {latency: 1 ns}"),
                 "--out", reports.folder / "none"},
                1);
    const Json pages = reports.visit();
    if (pages.is_null()) return;

    CHECK_THAT(pages[0]["header"], mentions("<img src=x>.yaml, vcs 2"));
    const Json& curves = pages[0]["charts"][0]["series"];
    REQUIRE(curves.size() == 4);
    CHECK(curves[2]["data"][1]["y"] == sweep["curves"][1]["points"][1]["latency"]["mean"]);
    CHECK(curves[3]["data"][1]["x"] == sweep["curves"][1]["bounds"]["throughput"]);

    CHECK(pages[1]["verdict"] == "2 of 2 designs are on the Pareto front.");
    CHECK_THAT(pages[1]["header"], mentions("size " + markup) && mentions("size =1+1"));
    const Json& front = pages[1]["charts"][0]["series"][1]["data"];
    CHECK(front[0]["x"] == study["front"][0]["figures"]["area"]);
    CHECK(front[1]["y"] == study["front"][1]["figures"]["latency"]);
    CHECK_THAT(pages[2]["header"], mentions("None of the 2 designs") && mentions("Main obstacle"));
}

TEST_CASE("a report changes no result") {
    const Arguments run = GENERATE(Arguments{"run", "--topology", "torus:3x3", "--cycles", "1000"},
                                   Arguments{"run", "--topology", "torus:3x3", "--timing", "fast"},
                                   Arguments{"run", source_path("examples/platforms/phone.yaml"), "--set",
                                             "devices.gpu.limit=4500 MB/s"});
    Json with = Reports{}.add(run);
    Json without = weft_json(run);
    with.erase("host");
    without.erase("host");
    CHECK(with == without);
}

TEST_CASE("the report of a large network is small") {
    Reports reports;
    reports.add({"run", "--topology", "mesh:32x32", "--timing", "fast", "--rate", "0.01", "--warmup", "0",
                 "--cycles", "3500"});
    CHECK(std::filesystem::file_size(reports.folder / "page-0.html") < 1'000'000);
}

TEST_CASE("device names stay text in a page, a recording and a study's workers") {
    Reports reports;
    const std::string platform = reports.folder.write(
        "platform.yaml", fmt::format("network: {{topology: 'line:2'}}\nduration: 2 us\ndevices:\n"
                                     "  '{0}': {{type: memory, node: 0, base: 0, size: 1 MiB}}\n"
                                     "  '=1+1': {{type: traffic, node: 1, target: '{0}', read: 1 GB/s}}\n"
                                     "  '$(a, b)': {{type: traffic, node: 1, target: '{0}', read: 1 GB/s}}\n",
                                     markup));
    const std::string record = reports.folder / "record.csv";
    const Json run = reports.add({"run", platform, "--record", record, "--set", "devices.=1+1.read=2 GB/s"});
    CHECK(run["flows"]["=1+1"]["requested_bytes_per_second"] == 2e9);
    CHECK_THAT(read_file(record), mentions(",'=1+1,read,") && mentions(R"x(,"$(a, b)",read,)x"));

    const Json replay = weft_json({"run", platform, "--set", "devices.again.type=replay", "--set",
                                   "devices.again.node=1", "--set", "devices.again.file=" + record, "--set",
                                   "devices.again.device==1+1", "--duration", "3 us"});
    CHECK(replay["flows"]["again"]["transactions"] >= run["flows"]["=1+1"]["transactions"]);

    const Json study = weft_json({"explore",
                                  reports.folder.write("study.yaml",
                                                       "platform: platform.yaml\nobjectives: [area]\n"
                                                       "choices: {devices.=1+1.burst: [32 B, 64 B]}"),
                                  "--launcher", "env", "--out", reports.folder / "out"});
    CHECK_FALSE(study["front"].empty());

    const Json pages = reports.visit();
    if (!pages.is_null()) CHECK_THAT(pages[0]["text"], mentions(markup) && mentions("=1+1"));
}

TEST_CASE("BookSim's and Noxim's configurations get reports") {
    Reports reports;
    reports.add({"booksim",
                 reports.folder.write("mesh.cfg", "topology = mesh; k = 3; n = 2; routing_function = dor;")});
    reports.add({"noxim", "-config", reports.folder.write("noc.yaml", "mesh_dim_x: 3")});
    CHECK_THAT(read_file(reports.folder / "page-0.html"), mentions("weft booksim "));
    CHECK_THAT(read_file(reports.folder / "page-1.html"), mentions("weft noxim -config "));
    const Json pages = reports.visit();
    if (!pages.is_null()) CHECK_THAT(pages[1]["text"], mentions("mesh:3x"));
}

TEST_CASE("bad input leaves no report, and a report replaces no input") {
    const ScratchFolder folder;
    CHECK(weft_command({"run", "--traffic", "none-such", "--report", folder / "page.html"}).status == 2);
    CHECK(std::distance(std::filesystem::directory_iterator{folder / ""}, {}) == 0);

    CHECK(weft_command({"run", "--report", folder / "absent/page.html"}).status == 2);
    const std::string input = folder.write("input.yaml", "format: 1");
    CHECK_THAT(weft_command({"run", input, "--report", input}).err, mentions("as an input too"));
    CHECK(read_file(input) == "format: 1");
}

}  // namespace
}  // namespace weft::test
