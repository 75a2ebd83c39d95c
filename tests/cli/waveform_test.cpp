#include <filesystem>
#include <map>
#include <sstream>

#include "tests/support/catch.hpp"
#include "tests/support/command.hpp"
#include "tests/support/files.hpp"
#include "tests/support/netrace_writer.hpp"
#include "tests/support/vcd.hpp"

namespace weft::test {
namespace {

/// Packet 7, five flits from node 0 to node 3 of a 2x2 mesh, created in cycle 10.
Arguments one_packet(const ScratchFolder& folder, const Arguments& more = {}) {
    Arguments run{"run",
                  "--topology",
                  "mesh:2x2",
                  "--vcd",
                  folder / "wave.vcd",
                  "--trace",
                  write_netrace(folder / "one.tra", 4, {{10, 7, 0, 3, 72, {}}})};
    run.insert(run.end(), more.begin(), more.end());
    return run;
}

/// The kinds of packet 7's flits at a point, one letter per cycle, with dots where there is none.
std::string flits_at(const Vcd& vcd, const std::string& point, unsigned first, unsigned last) {
    std::string letters;
    for (unsigned cycle = first; cycle <= last; ++cycle) {
        const bool present = vcd.at(point + "valid", cycle) == 1 && vcd.at(point + "packet", cycle) == 7;
        letters += present ? static_cast<char>(vcd.at(point + "kind", cycle)) : '.';
    }
    return letters;
}

/// The signals that a save file lists.
std::vector<std::string> names_in(const std::string& save_file) {
    std::istringstream layout{read_file(save_file)};
    std::vector<std::string> names;
    for (std::string line; std::getline(layout, line);) {
        if (line.starts_with("SystemC."))
            names.push_back(line.substr(0, line.find('[')).substr(line.find('.') + 1));
    }
    return names;
}

TEST_CASE("a packet can be followed through the waveform") {
    const ScratchFolder folder;
    weft_json(one_packet(folder, {"--clocking", GENERATE("gated", "free-running")}));
    const Vcd vcd{folder / "wave.vcd"};
    const std::vector<std::pair<std::string, unsigned>> head_times{
        {"interface_0.out_", 10}, {"link_from_node_0.", 11}, {"router_0.in4_", 12},
        {"router_0.out0_", 13},   {"link_0_1.", 15},         {"router_1.in1_", 16},
        {"router_1.out2_", 17},   {"link_1_3.", 19},         {"router_3.in3_", 20},
        {"router_3.out4_", 21},   {"link_to_node_3.", 23},   {"interface_3.in_", 24}};
    for (const auto& [point, cycle] : head_times) {
        CAPTURE(point);
        CHECK(flits_at(vcd, "noc." + point, cycle - 1, cycle + 5) == ".HBBBT.");
    }
    CHECK(flits_at(vcd, "noc.link_0_2.", 0, 30) == std::string(31, '.'));

    CHECK(vcd.at("noc.router_0.in4_fill0", 12) == 1);
    CHECK(vcd.at("noc.router_0.out0_vc_grant", 11) == 0);
    CHECK(vcd.at("noc.router_0.out0_vc_grant", 12) == 1);
    CHECK(vcd.at("noc.router_0.in4_grant", 12) == 0);
    CHECK(vcd.at("noc.router_0.in4_grant", 13) == 1);
    CHECK(vcd.at("noc.router_0.out0_credits0", 17) == 3);
    CHECK(vcd.at("noc.router_0.out0_credits0", 30) == 8);
}

TEST_CASE("a waveform may be limited to some routers and cycles") {
    const ScratchFolder folder;
    weft_json(one_packet(folder, {"--vcd-routers", "1", "--vcd-from", "17", "--vcd-to", "20"}));
    const Vcd vcd{folder / "wave.vcd"};
    CHECK(flits_at(vcd, "noc.router_1.out2_", 15, 19) == "..HBB");
    CHECK(flits_at(vcd, "noc.router_1.in1_", 15, 19) == "..BBB");

    CHECK(vcd.last_time() <= 20);
    CHECK(vcd.has("noc.link_0_1.valid"));
    CHECK_FALSE(vcd.has("noc.router_0.in4_valid"));
}

TEST_CASE("GTKWave reads the waveform, and its save file names real signals") {
    const ScratchFolder folder;
    weft_json(
        {"run", "--topology", "torus:3x2", "--cycles", "200", "--warmup", "0", "--vcd", folder / "wave.vcd"});
    REQUIRE(execute({"vcd2fst", folder / "wave.vcd", folder / "wave.fst"}).status == 0);
    const Vcd original{folder / "wave.vcd"};
    const Vcd converted{folder.write("back.vcd", execute({"fst2vcd", folder / "wave.fst"}).out)};

    const auto names = names_in(folder / "wave.gtkw");
    for (const std::string& name : names) REQUIRE(converted.at(name, 150) == original.at(name, 150));
    CHECK(names.size() == original.signals());
}

// A window begins with a look at every port, while a whole run looks only where it expects a change.
TEST_CASE("a window of a waveform shows what the whole does") {
    const ScratchFolder folder;
    const std::string option =
        GENERATE("--vcs=2", "--clocking=free-running", "--flow-control=circuit", "--flow-control=minbd",
                 "--backpressure=ack-nack", "--organization=crosspoint", "--set=network.link_width=4 B");
    const auto traced = [&](unsigned from) {
        const Outcome outcome =
            weft_command({"run", "--topology=mesh:2x2", "--rate=0.2", "--warmup=0", "--cycles=120", option,
                          "--vcd", folder / "wave.vcd", "--vcd-from", std::to_string(from)});
        REQUIRE(outcome.status < 2);
        return Vcd{folder / "wave.vcd"};
    };
    const Vcd whole = traced(0);
    for (const unsigned from : {23U, 58U, 91U, 110U}) {
        const Vcd window = traced(from);
        for (const std::string& name : names_in(folder / "wave.gtkw")) {
            CAPTURE(option, from, name);
            for (unsigned cycle = from; cycle < from + 6; ++cycle)
                REQUIRE(window.at(name, cycle) == whole.at(name, cycle));
        }
    }
}

TEST_CASE("a line break in the waveform's name cannot add a command to the save file") {
    const ScratchFolder folder;
    CHECK(weft_command({"run", "--cycles=10", "--vcd", folder / "one\n[size] 1 1.vcd"}).status == 2);
    CHECK(std::filesystem::is_empty(folder / ""));
}

TEST_CASE("a waveform changes no result, and a failed run leaves an old one alone") {
    const ScratchFolder folder;
    Arguments run{"run", "--topology", "mesh:3x3", "--rate", "0.4", "--warmup", "500", "--cycles", "1000"};
    const auto plain = weft_json(run);
    run.insert(run.end(), {"--vcd", folder / "wave.vcd"});
    CHECK(weft_json(run)["latency"] == plain["latency"]);

    const std::string before = read_file(folder / "wave.vcd");
    run.insert(run.end(), {"--vcd-from", "99999"});
    CHECK(weft_command(run).status == 2);
    CHECK(read_file(folder / "wave.vcd") == before);
    CHECK(std::distance(std::filesystem::directory_iterator{folder / ""}, {}) == 2);
}

}  // namespace
}  // namespace weft::test
