#include "tests/support/catch.hpp"
#include "tests/support/platform.hpp"

namespace weft::test {
namespace {

constexpr const char* header = "time_ns,command,address,bytes,data\n";

std::string around_ram(const std::string& devices) {
    return "network: {topology: 'mesh:2x2'}\ndevices:\n  ram: {type: memory, node: 3, size: 1 GiB}\n" +
           devices + "\n";
}

TEST_CASE("DRAM gives its bandwidth on open rows, and one burst per row cycle in one bank") {
    const std::string timing = GENERATE("cycle", "fast");
    const auto run = [&](const std::string& dram, const std::string& reader) {
        return PlatformFile{
            "network: {topology: 'mesh:2x2'}\nduration: 50 us\ndevices:\n  ram: {type: dram, size: 1 GiB, "
            "bandwidth: 4 GB/s, " +
            dram + "}\n  in: {type: traffic, node: 0, target: ram, read: max, " + reader + "}"}
            .run({"--timing", timing});
    };
    const auto open = run("node: 3", "");
    CHECK(achieved(open, "in") == Approx(4000).epsilon(0.01));
    CHECK(open["devices"]["ram"]["row_hits"].get<double>() == Approx(31.0 / 32).epsilon(0.002));
    CHECK(achieved(run("node: 3", "stride: 16 KiB"), "in") == Approx(64e3 / (15 + 15 + 16)).epsilon(0.01));
    CHECK(achieved(run("node: 3", "stride: 2 KiB"), "in") == Approx(4000).epsilon(0.01));
    CHECK(achieved(run("node: [1, 2], interleave: 64 B", "burst: 256 B"), "in") ==
          Approx(8000).epsilon(0.01));
}

TEST_CASE("a FIFO underruns just when it cannot cover the latency") {
    // 1 GB/s for a round trip of about 1035 ns, and the burst that must fit before its request goes.
    const PlatformFile file{
        around_ram("  lcd: {type: traffic, node: 0, target: ram, read: 1 GB/s, stop: 20 us}")};
    CHECK(file.run({"--set", "devices.ram.latency=1 us", "--set",
                    "devices.lcd.fifo=1152"})["devices"]["lcd"]["underruns"] == 0);
    CHECK(file.run({"--set", "devices.ram.latency=1 us", "--set", "devices.lcd.fifo=1024"},
                   1)["devices"]["lcd"]["underruns"] > 0);
}

TEST_CASE("the DMA engine copies real bytes, which traffic leaves alone") {
    const std::string timing = GENERATE("cycle", "fast");
    const PlatformFile file{around_ram(R"(  dma: {type: dma, node: 1, base: 0x40000000}
  noise: {type: traffic, node: 2, target: ram, write: 4 GB/s, span: 16 KiB, stop: 10 us}
  host: {type: replay, node: 0, file: host.csv, outstanding: 1})")};
    const std::string program = std::string{header} + R"(0,write,0x100,8,0x1122334455667788
0,write,0x1100,2,0xbeef
0,write,0x40000000,4,0x100
0,write,0x40000008,4,0x2003
0,write,0x40000010,4,4097
0,write,0x40000014,4,1
0,read,0x40000018,4,1
9000,read,0x40000018,4,2
9000,read,0x2003,8,0x1122334455667788
)";
    file.add("host.csv", program + "9000,read,0x3003,2,0x00ef\n");
    CHECK(file.run({"--timing", timing})["flows"]["dma"]["bytes_written"] == 4097);
    file.add("host.csv", program + "9000,read,0x3003,2,0xbeef\n");
    CHECK_THAT(file.run({"--timing", timing}, 1)["flows"]["host"]["misses"][0].get<std::string>(),
               mentions("gave 0xef, not 0xbeef"));
}

TEST_CASE("a recorded run replays to the same figures") {
    const PlatformFile live{
        around_ram("  cpu: {type: traffic, node: 0-1, target: ram, read: 5 GB/s, write: 3 GB/s, pattern: "
                   "random, stop: 5 us}")};
    const std::string trace = live.folder() / "run.csv";
    const auto first = live.run({"--record", trace});
    const auto again =
        PlatformFile{around_ram("  cpu0: {type: replay, node: 0, device: cpu0, file: " + trace +
                                "}\n  cpu1: {type: replay, node: 1, device: cpu1, file: " + trace + "}")}
            .run();
    for (const char* key : {"transactions", "bytes_read", "bytes_written"})
        CHECK(again["flows"]["cpu1"][key] == first["flows"]["cpu1"][key]);
    CHECK(again["flows"]["cpu1"]["latency_ns"]["mean"].get<double>() ==
          Approx(first["flows"]["cpu1"]["latency_ns"]["mean"].get<double>()).epsilon(0.01));
}

TEST_CASE("a trace reads the same as a spreadsheet saves it, and a bad one is refused by line") {
    const PlatformFile file{around_ram("  host: {type: replay, node: 0, file: host.csv}")};
    file.add("host.csv", "time_ns,command,address,bytes\n1.5,read,0x40,64\n90,write,128,8\n");
    const auto clean = file.run();
    file.add("host.csv",
             "\xef\xbb\xbf"
             "Bytes;\"Command\";Address;Time_ns\r\n\r\n8; W ;128;90\r\n64;\"READ\";0X40;1.5;");
    CHECK(file.run() == clean);
    file.add("host.csv", "time_ns,command,address,bytes\n1,5,read,0x40,64\n");
    CHECK_THAT(file.complaint(), mentions("host.csv:2"));
    file.add("host.csv", "time_ns,command,address,bytes\n0,read,0x50000000,4\n");
    CHECK_THAT(file.run({}, 1)["flows"]["host"]["misses"][0].get<std::string>(), mentions("0x50000000"));
}

TEST_CASE("ATP profiles keep their rate and wait for each other") {
    const PlatformFile file{around_ram("  gpu: {type: atp, node: 0, file: gpu.atp}")};
    const auto profile = [](const std::string& name, const std::string& awaited) {
        return "profile { name: \"" + name + "\" type: READ wait_for: \"" + awaited +
               "\"\n fifo { Full: 512 Start: FULL TxnLimit: 8 rate: \"8 Gb/s\" FrameSize: \"64kB\" }\n"
               " pattern { random_address { type: UNIFORM uniform_desc { min: 0 max: 0xffff } } alignment: 0 "
               "} }\n";
    };
    file.add("gpu.atp", "profile { name: \"pause\" delay { time: \"10us\" } }  # first\n" +
                            profile("a", "pause") + profile("b", "a"));
    const auto result = file.run();
    CHECK(result["flows"]["gpu"]["bytes_read"] == 128000);
    CHECK(result["devices"]["gpu"]["underruns"] == 0);
    CHECK(result["seconds"].get<double>() == Approx(10e-6 + 2 * 64e-6).epsilon(0.002));

    file.add("gpu.atp", profile("a", "b") + profile("b", "a"));
    const auto stuck = file.run({}, 1);
    CHECK(stuck["status"] == "deadlock");
    CHECK(stuck["waits"][0] == "gpu waits for profile b, which holds up a");

    file.add("gpu.atp", profile("a", "c"));
    CHECK_THAT(file.complaint(), mentions("gpu.atp:1: wait_for"));
    file.add("gpu.atp", "profile {\n fifo {");
    CHECK_THAT(file.complaint(), mentions("gpu.atp:2: fifo is never closed"));
}

TEST_CASE("ATP-Engine's own profiles run") {
    const auto folder = shared_path("inputs/atp");
    if (!folder) return;
    const auto run = [&](const std::string& name, const Arguments& options = {}) {
        return PlatformFile{around_ram("  m: {type: atp, node: 0, file: " + *folder + "/" + name + "}")}.run(
            options)["flows"]["m"];
    };
    CHECK(run("stream.atp")["transactions"] == 50);
    const auto example = run("example.atp", {"--timing", "fast"});
    CHECK(example["bytes_read"] == 2'000'000);
    CHECK(example["bytes_written"] == 2'000'000);
    CHECK(run("cpu_memcpy.atp", {"--duration", "20 us"})["bytes_written"] > 100'000);
}

TEST_CASE("a shared library adds a device type") {
    const std::string timing = GENERATE("cycle", "fast");
    const auto result =
        weft_json({"run", source_path("examples/platforms/own-ip.yaml"), "--timing", timing, "--set",
                   "libraries=" + binary_path("examples/devices/libaccelerator.so")});
    CHECK(result["devices"]["sum"]["words"] == 100);
    CHECK_THAT(PlatformFile{"libraries: [absent.so]\n" + around_ram("")}.complaint(), mentions("absent.so"));
}

TEST_CASE("Verilog runs as a device") {
    const std::string library = binary_path("examples/devices/libcrc32.so");
    if (!std::filesystem::exists(library)) {
        WARN("SKIPPED: Verilator is not installed");
        return;
    }
    const PlatformFile file{"libraries: [" + library + "]\n" +
                            around_ram("  crc: {type: crc32, node: 1, base: 0x40000000}\n  host: {type: "
                                       "replay, node: 0, file: host.csv}")};
    // The standard check value, that of "123456789".
    file.add("host.csv",
             std::string{header} +
                 "0,w,0x40000000,8,0x3837363534333231\n0,w,0x40000000,1,0x39\n0,r,0x40000000,4,0xcbf43926\n");
    CHECK(file.run()["flows"]["host"]["transactions"] == 3);
}

}  // namespace
}  // namespace weft::test
