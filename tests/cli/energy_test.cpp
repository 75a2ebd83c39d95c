#include "tests/support/catch.hpp"
#include "tests/support/command.hpp"
#include "tests/support/files.hpp"

namespace weft::test {
namespace {

using Json = nlohmann::json;

void check_figure(const Json& figure, double expected) {
    CHECK(figure.get<double>() == Approx(expected).epsilon(1e-9));
}

/// One packet of four flits from node 0 to node 2 of three in a row, 2 mm apart.
class LonePacket {
public:
    [[nodiscard]] Json run(const Arguments& more = {}) const {
        Arguments words{"run",
                        "--topology",
                        "line:3",
                        "--set",
                        "network.tile_pitch=2",
                        "--graph",
                        graph_,
                        "--set",
                        "graph.placement=" + placement_};
        words.insert(words.end(), more.begin(), more.end());
        return weft_json(words);
    }

    ScratchFolder folder;

private:
    std::string graph_ =
        folder.write("graph.csv", "source,destination,bytes,time\na,b,64 B,1 ns\nb,,,1 ns\n");
    std::string placement_ = folder.write("placement.json", R"({"placement": {"a": 0, "b": 2}})");
};

// The end routers have 2 ports and the middle one 3, each with 4 virtual channels of 8 flits of 128 bits.
constexpr double ports = 2 + 3 + 2;
constexpr double crosspoints = 4 + 9 + 4;
constexpr double arbiter_inputs = ports * 4 + crosspoints + ports * 4 * 4 + crosspoints * 4 * 4;

TEST_CASE("the energy of a single packet matches a hand calculation") {
    const Json result = LonePacket{}.run({"--timing", GENERATE("cycle", "fast")});
    REQUIRE(result["flits"]["delivered"] == 4);
    REQUIRE(result["packets"]["delivered"] == 1);
    const double buffers = 4 * 3 * (4e-12 + 3e-12);
    const double crossbars = 4 * ports * 8e-13 / 5;
    const double allocators = (4 * (3 * 4 + ports) + (3 * 4 + ports * 4)) * 1e-14;
    const double routing = 3 * 1.1e-13;
    const double links = 4 * 2 * (2 * 128 * 4.88e-14);
    const double idle_watts = ports * 4 * (8 * 128 * 6e-7) + crosspoints * (128 * 2.4e-7) +
                              arbiter_inputs * 1.2e-6 + 3 * 1.2e-5 + 4 * (2 * 128 * 4.8e-7);
    const double seconds = result["cycles"].get<double>() * 1e-9;
    const double joules = buffers + crossbars + allocators + routing + links + idle_watts * seconds;

    const Json& energy = result["energy"];
    check_figure(energy["buffers"], buffers);
    check_figure(energy["crossbars"], crossbars);
    check_figure(energy["allocators"], allocators);
    check_figure(energy["routing"], routing);
    check_figure(energy["links"], links);
    check_figure(energy["leakage"], idle_watts * seconds);
    check_figure(energy["joules"], joules);
    check_figure(energy["watts"], joules / seconds);
    check_figure(energy["per_flit"], joules / 4);
}

TEST_CASE("area matches a hand calculation, with or without a simulation") {
    const Json area = LonePacket{}.run()["area"];
    const double buffers = ports * 4 * 8 * 128 * 4.9e-6;
    const double crossbars = crosspoints * (128 * 0.22e-3) * (128 * 0.22e-3);
    const double links = 4 * 2 * 128 * 0.32e-3;
    check_figure(area["buffers"], buffers);
    check_figure(area["crossbars"], crossbars);
    check_figure(area["links"], links);
    check_figure(area["mm2"], buffers + crossbars + links + arbiter_inputs * 9.9e-6);
    CHECK(weft_json({"analyze", "--topology", "line:3", "--set", "network.tile_pitch=2"})["area"] == area);

    const std::string phone = source_path("examples/platforms/phone.yaml");
    CHECK(weft_json({"analyze", phone})["area"] == weft_json({"run", phone, "--cycles", "20"}, 1)["area"]);
}

TEST_CASE("energy and area follow what the routers and links are made of") {
    const LonePacket packet;
    const Json usual = packet.run();
    const double slot = 128 * 4.9e-6;
    const double slot_visit = (2.9e-12 + 2e-12) / 4;

    const Json deflecting = packet.run({"--flow-control", "deflection"});
    check_figure(deflecting["area"]["buffers"], (ports * 2 + 3 * 8) * slot);
    check_figure(deflecting["energy"]["buffers"], 4 * 3 * 2 * slot_visit);
    check_figure(deflecting["energy"]["routing"], 4 * 3 * 1.1e-13);

    // The packet takes the first plane, and the other only takes room.
    const Json planes = packet.run({"--set", "network.planes=wormhole,deflection"});
    check_figure(planes["energy"]["dynamic"], usual["energy"]["dynamic"]);
    check_figure(planes["area"]["mm2"],
                 usual["area"]["mm2"].get<double>() + deflecting["area"]["mm2"].get<double>());

    const Json narrow = packet.run({"--set", "network.link_width=4 B"});
    check_figure(narrow["energy"]["links"], usual["energy"]["links"]);
    check_figure(narrow["area"]["links"], usual["area"]["links"].get<double>() / 4);

    // All four links change clock, each through a queue of 6 flits.
    const Json clocked = packet.run({"--set", "network.domains.routers=1: 500 MHz"});
    check_figure(clocked["area"]["buffers"], (ports * 32 + 4 * 6) * slot);
    check_figure(clocked["energy"]["buffers"], 4 * 3 * 7e-12 + 4 * 2 * (4.9e-12 + 7e-12) / 2);

    const Json crosspoint = packet.run({"--organization", "crosspoint"});
    check_figure(crosspoint["area"]["buffers"], (ports + crosspoints) * 32 * slot);
    check_figure(crosspoint["energy"]["buffers"], 2 * 4 * 3 * 7e-12);
}

TEST_CASE("a file replaces the technology table, and settings override it") {
    const LonePacket packet;
    const std::string file = packet.folder.write("process.yaml", "link: '1:1:1'\r\nRoute: 1\r\n");
    const Json energy = packet.run({"--set", "technology.route=1.1e-13", "--technology", file})["energy"];
    check_figure(energy["links"], 4 * 4 * 128);
    check_figure(energy["routing"], 3 * 1.1e-13);

    const std::string platform = packet.folder.write("platform.yaml", "technology: {file: process.yaml}");
    check_figure(packet.run({platform})["energy"]["routing"], 3);
    CHECK(packet.run({"--technology", source_path("examples/technology.yaml")})["area"]["mm2"] < 0.3);

    const Outcome typo = weft_command({"run", "--technology", packet.folder.write("typo.yaml", "\nlnk: 1")});
    CHECK(typo.status == 2);
    CHECK_THAT(typo.err, mentions("typo.yaml:2") && mentions("technology.link"));
}

}  // namespace
}  // namespace weft::test
