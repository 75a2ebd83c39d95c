#include <filesystem>
#include <sstream>

#include "tests/support/catch.hpp"
#include "tests/support/command.hpp"
#include "tests/support/files.hpp"
#include "tests/support/vcd.hpp"

namespace weft::test {
namespace {

/// Node 0's first packet, all but alone on its way to node 1.
Arguments short_run(const std::string& control, const Arguments& more) {
    Arguments arguments{"run",        "--topology=line:2", "--traffic=bitcomp", "--rate=0.01",
                        "--packet=2", "--warmup=0",        "--cycles=2000",     "--flow-control=" + control};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return arguments;
}

TEST_CASE("a flow control that cannot work, or would ignore a setting, is refused with the reason") {
    const std::vector<std::pair<Arguments, std::string>> cases{
        {{"--flow-control=deflection", "--topology=omega:8"}, "more links in than out"},
        {{"--flow-control=minbd", "--topology=mecs:4x4,1"}, "share their wires"},
        {{"--flow-control=minbd", "--topology=crossbar:65"}, "up to 64 ports"},
        {{"--flow-control=deflection", "--routing=yx"}, "follows no routing"},
        {{"--flow-control=deflection", "--vcs=2"}, "network.vcs has no effect"},
        {{"--flow-control=deflection", "--arbitration=round-robin"}, "livelock"},
        {{"--flow-control=drop", "--buffer=2"}, "network.buffer has no effect"},
        {{"--flow-control=drop", "--routing=adaptive"}, "oblivious"},
        {{"--flow-control=drop", "--fail-link=0-1"}, "fault"},
        {{"--flow-control=circuit", "--set=network.link_width=4 B"}, "as wide as a flit"},
        {{"--flow-control=circuit", "--throttle=0.5"}, "network.throttle.rate has no effect"},
        {{"--flow-control=circuit", "--timing=fast"}, "fast timing cannot honour"},
        {{"--set=network.side_buffer=2"}, "network.side_buffer has no effect"},
        {{"--set=network.throttle.threshold=0.5"}, "until network.throttle.rate"},
        {{"--set=network.planes=drop,drop", "--set=network.class_planes=0,2"}, "names plane 2"},
        {{"--set=network.planes=drop,drop", "--vcs=2"}, "network.vcs has no effect"},
        {{"--follow=0"}, "needs --hop-log"},
        {{"--diagram=a.svg"}, "name some with --follow"},
    };
    for (auto [arguments, reason] : cases) {
        arguments.insert(arguments.begin(), "run");
        const Outcome outcome = weft_command(arguments);
        CAPTURE(arguments, outcome.err);
        CHECK(outcome.status == 2);
        CHECK(outcome.err.find(reason) != std::string::npos);
    }
}

struct LogLine {
    std::string what;  ///< Kind and link.
    std::uint64_t enters;
};

std::vector<LogLine> read_log(const std::string& path) {
    std::vector<LogLine> lines;
    std::istringstream text{read_file(path)};
    std::string line;
    for (std::getline(text, line); std::getline(text, line);) {
        std::istringstream row{line};
        std::vector<std::string> cells;
        for (std::string cell; std::getline(row, cell, ',');) cells.push_back(cell);
        lines.push_back({cells.at(1) + " " + cells.at(3), std::stoull(cells.at(5))});
    }
    return lines;
}

TEST_CASE("the hop log, the diagram and the waveform agree for every kind of router") {
    const ScratchFolder folder;
    for (const std::string control : {"wormhole", "circuit", "deflection", "minbd", "drop"}) {
        CAPTURE(control);
        auto followed =
            weft_json(short_run(control, {"--follow=0", "--hop-log", folder / "log.csv", "--diagram",
                                          folder / "diagram.txt", "--vcd", folder / "wave.vcd"}));
        auto plain = weft_json(short_run(control, {}));
        followed.erase("host");
        plain.erase("host");
        CHECK(followed == plain);

        const Vcd wave{folder / "wave.vcd"};
        std::string kinds;
        for (const LogLine& line : read_log(folder / "log.csv")) {
            if (!line.what.ends_with(" link_0_1")) continue;
            kinds += line.what.front();
            CHECK(wave.at(line.what.front() == 'A' ? "noc.link_0_1.credit" : "noc.link_0_1.valid",
                          line.enters - (line.what.front() == 'A' ? 1 : 0)) == 1);
        }
        CHECK(kinds == (control == "circuit" ? "PAHTX" : "HT"));
        CHECK(read_file(folder / "diagram.txt").find("aH aT") != std::string::npos);
    }
}

TEST_CASE("a diagram is SVG by its name, and a packet that never came leaves no file") {
    const ScratchFolder folder;
    weft_json(short_run("drop", {"--follow=0,1", "--diagram", folder / "both.SVG"}));
    const std::string svg = read_file(folder / "both.SVG");
    CHECK(svg.starts_with("<svg "));
    CHECK(svg.find(">link_1_0<") != std::string::npos);
    CHECK(weft_command(short_run("drop", {"--follow=0,99999", "--diagram", folder / "none.svg"})).status ==
          2);
    CHECK_FALSE(std::filesystem::exists(folder / "none.svg"));
}

}  // namespace
}  // namespace weft::test
