#include "tests/support/platform.hpp"

#include "platforms/run/run_spec.hpp"
#include "platforms/soc/platform_flows.hpp"
#include "tests/support/catch.hpp"

namespace weft::test {
namespace {

constexpr const char* one_camera = R"(network: {topology: 'mesh:4x4'}
duration: 50 us
devices:
  ram: {type: memory, node: 15, base: 0x80000000, size: 64 MiB, latency: 10 ns}
  camera: {type: traffic, node: 4, target: ram, write: 1500 MB/s, burst: 256 B,
           require: {bandwidth: 1450 MB/s, latency_p99: 400 ns}}
)";

// Both cross the links from router 1 on. A link carries 64 bytes in 5 flits: 12800 MB/s.
constexpr const char* two_writers = R"(network: {topology: 'line:4'}
duration: 40 us
devices:
  ram: {type: memory, node: 3, size: 1 MiB}
  a: {type: traffic, node: 0, target: ram, write: 12 GB/s}
  b: {type: traffic, node: 1, target: ram, write: 12 GB/s}
)";

Arguments sets(const Arguments& assignments) {
    Arguments options;
    for (const std::string& each : assignments) options.insert(options.end(), {"--set", "devices." + each});
    return options;
}

Arguments operator+(Arguments first, const Arguments& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

TEST_CASE("under-subscribed flows get their bandwidth within 2%") {
    const std::string timing = GENERATE("cycle", "fast");
    const PlatformFile file{std::string{one_camera} +
                            "  cpu: {type: traffic, node: [0, 2-3], target: ram, read: 2 GB/s, write: 1 "
                            "GB/s, pattern: random}\n"};
    const auto result = file.run({"--timing", timing});
    CHECK(result["status"] == "ok");
    CHECK(result["cycles"] == 50000);
    CHECK(result["packets"]["created"] == result["packets"]["delivered"]);
    CHECK(result["flows"]["camera"]["met"] == true);
    CHECK(achieved(result, "camera") == Approx(1500).epsilon(0.02));
    for (const char* cpu : {"cpu0", "cpu1", "cpu2"})
        CHECK(achieved(result, cpu) == Approx(3000).epsilon(0.02));
    CHECK(result["devices"]["cpu1"]["node"] == 2);
    CHECK(result == file.run({"--timing", timing}));
}

TEST_CASE("over-subscribed flows never exceed the narrowest link, which is named") {
    const std::string timing = GENERATE("cycle", "fast");
    const auto result = PlatformFile{two_writers}.run(
        sets({"b.require.bandwidth=11 GB/s"}) + Arguments{"--timing", timing}, 1);
    CHECK(result["status"] == "failed");
    CHECK(result["optimistic"] == (timing == "fast"));
    CHECK(result["flows"]["b"]["met"] == false);
    CHECK(achieved(result, "a") + achieved(result, "b") <= 12800);
    CHECK(achieved(result, "a") + achieved(result, "b") >= 12500);
    const auto& cause = result["flows"]["b"]["cause"];
    CHECK(cause["name"] == "link 1-2");
    CHECK(cause["shared_by"]["a"].get<double>() == Approx(achieved(result, "a") / 12800).margin(0.02));
}

TEST_CASE("each other cause of a miss is told apart") {
    const auto cause = [](const std::string& change) {
        return PlatformFile{one_camera}.run(sets({change}), 1)["flows"]["camera"]["cause"]["kind"];
    };
    CHECK(cause("ram.bandwidth=1 GB/s") == "memory");
    CHECK(cause("ram.latency=1 us") == "memory");
    CHECK(cause("camera.limit=1 GB/s") == "limit");
    CHECK(cause("camera.write=1 GB/s") == "source");
    CHECK(cause("camera.require.latency_max=20 ns") == "distance");
    const auto result = PlatformFile{one_camera}.run(sets({"camera.outstanding=1", "camera.burst=64 B"}), 1);
    CHECK(result["flows"]["camera"]["cause"]["kind"] == "outstanding");
    // Five hops each way, of 5 flits and 1, each made in the cycle after its cause; and the memory.
    CHECK(result["flows"]["camera"]["latency_ns"]["max"] == (1 + 26 + 4) + 10 + (1 + 26));
}

TEST_CASE("the phone fails without quality of service, and passes with it") {
    const Arguments phone{"run", source_path("examples/platforms/phone.yaml")};
    const auto without = weft_json(phone, 1);
    CHECK(without["devices"]["display"]["underruns"] > 0);
    CHECK(without["flows"]["display"]["cause"]["kind"] == "memory");
    const auto with = weft_json(phone + sets({"display.priority=1", "camera.priority=1"}));
    CHECK(with["devices"]["display"]["underruns"] == 0);
}

TEST_CASE("a priority or a short slack wins a link or a memory, and starves nobody") {
    const std::string key = GENERATE("a.priority=1", "a.slack=100 ns");
    const auto link = PlatformFile{two_writers}.run(sets({key, "a.write=10 GB/s"}));
    CHECK(achieved(link, "a") == Approx(10000).epsilon(0.02));
    const auto memory = PlatformFile{two_writers}.run(sets({key, "a.write=max", "ram.bandwidth=4 GB/s"}));
    CHECK(achieved(memory, "a") > 5 * achieved(memory, "b"));
    // The head start, and then one queue of 128 bursts.
    CHECK(memory["flows"]["b"]["latency_ns"]["max"] < 10000 + 128 * 16 + 100);
}

TEST_CASE("weights divide a link or a memory") {
    const std::string bandwidth =
        GENERATE("ram.bandwidth=100 GB/s", "ram.bandwidth=4 GB/s", "ram.bandwidth=1 GB/s");
    const auto result =
        PlatformFile{two_writers}.run(sets({"a.weight=3", bandwidth}) + Arguments{"--duration", "400 us"});
    CHECK(achieved(result, "a") / achieved(result, "b") == Approx(3).epsilon(0.05));
}

TEST_CASE("weights divide a link between flows to different targets, and leave none of it idle") {
    const PlatformFile file{std::string{two_writers} +
                            "  other: {type: memory, node: 2, base: 0x1000_0000, size: 1 MiB}\n"};
    const auto result = file.run(sets({"a.weight=3", "b.target=other"}));
    CHECK(achieved(result, "a") / achieved(result, "b") == Approx(3).epsilon(0.05));
    CHECK(achieved(result, "a") + achieved(result, "b") >= 12500);
}

TEST_CASE("a weight leaves alone the flows that it does not contend with") {
    const Arguments phone{"run", source_path("examples/platforms/phone.yaml"), "--arbitration", "age"};
    const auto plain = weft_json(phone, 1);
    for (const char* weight : {"modem.weight=1", "modem.weight=2", "modem.weight=100"}) {
        const auto weighted = weft_json(phone + sets({weight}), 1);
        for (const char* flow : {"gpu", "display"})
            CHECK(achieved(weighted, flow) == Approx(achieved(plain, flow)).epsilon(0.02));
    }
}

TEST_CASE("what a weighted flow does not use goes to the others") {
    const auto result =
        PlatformFile{two_writers}.run(sets({"a.weight=100", "a.write=1 GB/s", "ram.bandwidth=4 GB/s"}));
    CHECK(achieved(result, "a") == Approx(1000).epsilon(0.02));
    CHECK(achieved(result, "b") == Approx(3000).epsilon(0.02));
}

TEST_CASE("a guarantee holds a rate against greedier flows, and no more") {
    const Arguments contest = sets({"ram.bandwidth=4 GB/s", "a.outstanding=8", "b.outstanding=128"}) +
                              Arguments{"--duration", "200 us"};
    CHECK(achieved(PlatformFile{two_writers}.run(contest), "a") < 400);
    CHECK(achieved(PlatformFile{two_writers}.run(contest + sets({"a.guarantee=1 GB/s"})), "a") ==
          Approx(1000).epsilon(0.06));
}

TEST_CASE("a limit holds at both levels, and the fast one refuses what it cannot honour") {
    const PlatformFile file{two_writers};
    for (const char* timing : {"cycle", "fast"}) {
        CHECK(achieved(file.run(sets({"a.limit=2 GB/s"}) + Arguments{"--timing", timing}), "a") ==
              Approx(2000).epsilon(0.01));
    }
    CHECK_THAT(file.complaint(sets({"a.priority=1"}) + Arguments{"--timing", "fast"}),
               mentions("fast timing cannot honour a priority"));
    CHECK_THAT(file.complaint(sets({"a.priority=1"}) + Arguments{"--arbitration", "round-robin"}),
               mentions("needs network.arbitration: age"));
}

TEST_CASE("a fault in a platform file is named with its line") {
    const auto complaint = [](const std::string& device) {
        return PlatformFile{one_camera + ("  " + device)}.complaint();
    };
    CHECK_THAT(complaint("x: {type: dma, node: 16}"),
               mentions("soc.yaml:7: device \"x\" is on node 16, but mesh:4x4 has nodes 0 to 15"));
    CHECK_THAT(complaint("x:\n    type: dma\n    brust: 4 B"),
               mentions("soc.yaml:9: device \"x\": unknown key \"brust\"; the nearest is \"burst\""));
    CHECK_THAT(complaint("x: {type: dmx, node: 1}"), mentions("unknown device type"));
    CHECK_THAT(complaint("x: {type: dma, node: 1, base: 0x80000000}"), mentions("ram"));
    CHECK_THAT(complaint("x: {type: dma, node: all, count: 4096}"), mentions("limit"));
    CHECK_THAT(complaint("x: {type: memory, node: 1}"), mentions("has no size"));
    CHECK_THAT(complaint("x: {type: memory, node: 1, size: 4 KiB, priority: 1}"),
               mentions("starts no transactions"));
    CHECK_THAT(complaint("x: {type: traffic, node: 1, target: rom, read: 1 GB/s}"),
               mentions("the nearest is \"ram\""));
    CHECK_THAT(complaint("x: {type: traffic, node: 1, target: ram, read: 1 Gb/s}"), mentions("Gbit/s"));
    CHECK_THAT(complaint("Camera: {type: dma, node: 1}"), mentions("given twice"));
    CHECK_THAT(complaint("x: &loop {type: *loop}"), mentions("soc.yaml:7"));
    CHECK_THAT(PlatformFile{one_camera}.complaint(sets({"camra.burst=4 B"})),
               mentions("the nearest is \"camera\""));
    CHECK_THAT(PlatformFile{one_camera}.complaint({"--rate", "0.3"}), mentions("has no effect"));
}

TEST_CASE("an unknown key is reported before the shape of its value") {
    CHECK_THAT(PlatformFile{"device:\n  ram: {type: memory}\n"}.complaint(),
               mentions("soc.yaml:1: unknown key \"device\"; the nearest is \"devices\""));
    CHECK_THAT(PlatformFile{std::string{one_camera} + "x: {require: {bandwidth: 1 GB/s}}\n"}.complaint(),
               mentions("soc.yaml:7: unknown key \"x\""));
    CHECK_THAT(PlatformFile{"network: {topology: fattree:4,2}\n"}.complaint(), mentions("in quotes"));
}

TEST_CASE("a clock that could not act is refused, and so is a size in GB") {
    CHECK_THAT(PlatformFile{one_camera}.complaint(sets({"camera.clock=10 MHz"})),
               mentions("no use for a clock"));
    CHECK_THAT(PlatformFile{one_camera}.complaint(sets({"ram.size=1 GB"})), mentions("write GiB"));
}

TEST_CASE("a device on a failed router gets a plain message") {
    CHECK_THAT(PlatformFile{one_camera}.complaint({"--fail-router", "15"}),
               mentions("soc.yaml:4: device \"ram\": its node is out of service"));
    const std::string later = PlatformFile{one_camera}.complaint({"--fail-router", "15@1000"});
    CHECK(later.starts_with("weft: node "));
    CHECK(std::ranges::count(later, '\n') == 1);
}

TEST_CASE("a short paced flow gets no more than it asks") {
    CHECK(achieved(PlatformFile{two_writers}.run(sets({"a.write=500 MB/s", "a.total=64 B"})), "a") ==
          Approx(500));
}

TEST_CASE("a platform file may end its lines in any way, but may not be empty") {
    std::string text = std::string{"# A comment\n"} + one_camera;
    const auto clean = PlatformFile{text}.run();
    std::ranges::replace(text, '\n', '\r');
    CHECK(PlatformFile{text}.run() == clean);
    CHECK_THAT(PlatformFile{""}.complaint(), mentions("is empty"));
}

TEST_CASE("a platform with no duration ends with its work, or is refused") {
    const PlatformFile file{R"(devices:
  ram: {type: memory, node: 1, size: 1 TiB}
  io: {type: traffic, node: 0, count: 100, target: ram, read: 64 MB/s, start: 2 us}
)"};
    CHECK_THAT(file.complaint(), mentions("soc.yaml:3: device \"io\" never stops"));
    CHECK(file.run(sets({"io.stop=12 us"}))["flows"]["io99"]["transactions"] == 10);
    CHECK(file.run(sets({"io.total=100 B"}))["flows"]["io0"]["bytes_read"] == 100);
}

TEST_CASE("a platform's flows are known without simulating") {
    const PlatformFile file{one_camera};
    RunSpec spec;
    read_platform_file(file.folder() / "soc.yaml", spec);
    const auto flows = platform_flows(plan_platform(spec.platform, spec.network));
    REQUIRE(flows.size() == 1);
    CHECK(flows[0].source == 4);
    CHECK(flows[0].targets == std::vector<NodeId>{15});
    CHECK(flows[0].request_flits == Approx(1.5 / 64 * 5));
    CHECK(flows[0].response_flits == Approx(1.5 / 256));
    CHECK(file.run()["accepted"].get<double>() * 16 ==
          Approx(flows[0].request_flits + flows[0].response_flits).epsilon(0.01));
}

TEST_CASE("age arbitration gives far and near sources equal shares, and round robin does not") {
    const PlatformFile file{R"(network: {topology: 'line:6', vcs: 1}
duration: 40 us
devices:
  ram: {type: memory, node: 5, size: 1 MiB}
  w: {type: traffic, node: 0-3, target: ram, write: max}
)"};
    const auto turns = file.run();
    CHECK(achieved(turns, "w3") / achieved(turns, "w0") == Approx(4).epsilon(0.05));
    const auto ages = file.run({"--arbitration", "age"});
    CHECK(achieved(ages, "w3") / achieved(ages, "w0") == Approx(1).epsilon(0.05));
}

TEST_CASE("the shipped schema is current") {
    CHECK(weft_command({"schema"}).out == read_file(source_path("docs/platform.schema.json")));
}

TEST_CASE("the accelerator array passes, and fails with narrower links") {
    const Arguments array{"run", source_path("examples/platforms/accelerator-array.yaml"), "--duration",
                          "20 us"};
    CHECK(weft_json(array)["status"] == "ok");
    CHECK(weft_json(array + Arguments{"--flit", "16 B"}, 1)["status"] == "failed");
}

}  // namespace
}  // namespace weft::test
