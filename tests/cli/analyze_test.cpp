#include <filesystem>

#include "tests/support/catch.hpp"
#include "tests/support/command.hpp"
#include "tests/support/files.hpp"

namespace weft::test {
namespace {

std::size_t occurrences(const std::string& text, const std::string& word) {
    std::size_t count = 0;
    for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) ++count;
    return count;
}

TEST_CASE("weft analyze gives the default mesh's figures under their fixed names") {
    const auto json = weft_json({"analyze"});
    const auto expected =
        nlohmann::json::parse(R"({"format": 1, "nodes": 64, "routers": 64, "channels": 224, "diameter": 14,
        "bisection": 16, "hops": 5.25, "max_channel_load": 2.0, "zero_load_latency": 30.0, "deadlock": {"free": true, "cycle": []}})");
    for (const auto& item : expected.items()) CHECK(json.at(item.key()) == item.value());
    CHECK(json["links"].size() == 224);
    CHECK_THAT(weft_command({"analyze"}).out, mentions("0.5 flits/node/cycle"));
}

TEST_CASE("weft analyze fails a design that can deadlock, and names the cycle") {
    const auto json =
        weft_json({"analyze", "--topology", "mesh:3x3", "--routing", "minimal", "--vcs", "1"}, 1);
    CHECK(json["deadlock"]["free"] == false);
    CHECK(json["deadlock"]["cycle"].size() == 4);
}

TEST_CASE("weft analyze sets the switches for a pattern that is a permutation") {
    CHECK(weft_json({"analyze", "--topology", "omega:8", "--traffic", "bitrev"})["multistage"]["passes"] ==
          false);
    CHECK(weft_json({"analyze", "--topology", "benes:8", "--traffic", "bitrev"})["multistage"]["settings"]
              .size() == 20);
    CHECK_THAT(weft_command({"analyze", "--topology", "omega:4", "--permutation", "0 1 2 3"}).out,
               mentions("= ="));
}

TEST_CASE("a platform's flows load the links as they do in a run") {
    const ScratchFolder folder;
    const std::string platform = folder.write("soc.yaml", R"(
network: {topology: 'mesh:3x2'}
duration: 200 us
devices:
  ram: {type: memory, node: [2, 5], base: 0, size: 1 MiB, interleave: 128 B}
  camera: {type: traffic, node: 0, target: ram, write: 1500 MB/s, burst: 256 B}
  screen: {type: traffic, node: 4, target: ram, read: 900 MB/s, write: 100 MB/s, burst: 32 B}
)");
    const auto analysed = weft_json({"analyze", platform, "--svg", folder / "soc.svg"});
    const auto run = weft_json({"run", platform});
    REQUIRE(run["links"].size() == 14);
    for (std::size_t link = 0; link < 14; ++link) {
        CHECK(analysed["links"][link]["load"].get<double>() ==
              Approx(run["links"][link]["utilization"].get<double>()).epsilon(0.03));
    }
    CHECK_THAT(read_file(folder / "soc.svg"), mentions(">camera<"));
    CHECK(weft_json({"analyze", platform, "--set", "devices.camera.write=max"})["devices_left_out"][0] ==
          "camera");
}

TEST_CASE("weft analyze gives the shape of a network whose routes are too many") {
    const auto json = weft_json({"analyze", "--topology", "torus:80x80"});
    CHECK(json["shortest_paths"]["hops"] == 40);
    CHECK(json["deadlock"].is_null());
}

TEST_CASE("weft analyze draws every router and channel, and keeps names as text") {
    const ScratchFolder folder;
    const std::string graph = folder.write("a<b>&\"c.anynet", "router 0 node 0 router 1\nrouter 1 node 1\n");
    REQUIRE(weft_command({"analyze", "--topology", "file:" + graph, "--svg", folder / "n.svg", "--dot",
                          folder / "n.dot"})
                .status == 0);
    const std::string svg = read_file(folder / "n.svg");
    CHECK(occurrences(svg, "class=\"router\"") == 2);
    CHECK(occurrences(svg, "class=\"channel\"") == 2);
    CHECK_THAT(svg, mentions("a&#60;b&#62;&#38;&#34;c"));
    CHECK_THAT(read_file(folder / "n.dot"), mentions("r1 -> r0") && !mentions("<b>"));
}

TEST_CASE("weft analyze refuses bad input, and leaves files as they were") {
    const ScratchFolder folder;
    const std::string old = folder.write("old.svg", "old");
    const auto refused = [&](Arguments arguments, const std::string& message) {
        arguments.insert(arguments.begin(), {"analyze", "--topology", "ring:4", "--svg", old});
        const Outcome outcome = weft_command(arguments);
        CHECK(outcome.status == 2);
        CHECK(outcome.out.empty());
        CHECK_THAT(outcome.err, mentions(message));
    };
    refused({"--dot", folder / "absent/n.dot"}, "cannot write");
    refused({"--dot", folder / "."}, "not a regular file");
    refused({"--dot", old}, "named twice");
    refused({"--permutation", "0,1,1,2"}, "node 1 is named twice");
    refused({"--permutation", "0,1"}, "one for each");
    refused({"--permutation", "worst", "--traffic", "tornado"}, "leave one out");
    CHECK(read_file(old) == "old");
    CHECK(std::distance(std::filesystem::directory_iterator{folder / "."}, {}) == 1);
}

TEST_CASE("a crossbar with one queue for each input saturates at Karol's figures") {
    const auto [ports, carried] =
        GENERATE(table<int, double>({{2, 0.75}, {4, 0.6553}, {8, 0.6184}, {64, 0.586}}));
    const auto json = weft_json({"run", "--topology", "crossbar:" + std::to_string(ports), "--vcs", "1",
                                 "--packet", "1", "--rate", "1", "--set", "network.router.speculative=true",
                                 "--warmup", "500", "--cycles", std::to_string(200'000 / ports)});
    CHECK(json["accepted"].get<double>() == Approx(carried).margin(0.006));
}

}  // namespace
}  // namespace weft::test
