#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "tests/support/catch.hpp"
#include "tests/support/command.hpp"
#include "tests/support/files.hpp"
#include "tests/support/guest.hpp"

namespace weft::test {
namespace {

using namespace guest;

constexpr Word uart = 0x1000'0000;

/// A core with a memory, a console, a finisher and `more` devices.
std::string platform(const ScratchFolder& folder, const std::string& program, const std::string& more = {}) {
    (void)folder.write("hello.elf", program);
    return folder.write("soc.yaml", R"(format: 1
network:
  topology: mesh:4x4
  clock: 1 GHz
  flit: 16 B
duration: 200 us
devices:
  cpu0:   {type: riscv, node: 0, program: hello.elf}
  ram:    {type: memory, node: 15, base: 0x80000000, size: 64 MiB, latency: 10 ns}
  uart:   {type: console, node: 3, base: 0x10000000}
  exit:   {type: finisher, node: 3, base: 0x100000}
)" + more);
}

Code store(Word address, Word value) {
    return join({li(1, address), li(2, value), {sw(2, 1)}});
}

Code finish(Word command = 0x5555) {
    return join({store(0x10'0000, command), {jump_to_self}});
}

/// Runs code that must go wrong, and returns all that was said.
std::string complaint(const std::string& program, int status, const Arguments& options = {}) {
    const ScratchFolder folder;
    Arguments arguments{"run", platform(folder, program)};
    arguments.insert(arguments.end(), options.begin(), options.end());
    const Outcome outcome = weft_command(arguments);
    CHECK(outcome.status == status);
    return outcome.out + outcome.err;
}

bool has_programs() {
    if (std::filesystem::exists(binary_path("programs/hello.elf"))) return true;
    std::cout << "SKIPPED: the example programs need riscv64-unknown-elf-gcc and picolibc\n";
    return false;
}

nlohmann::json run_example(const std::string& file, const std::string& program,
                           const Arguments& settings = {}) {
    Arguments arguments{"run", source_path("examples/platforms/" + file + ".yaml"), "--set",
                        "devices.cpu.program=" + binary_path("programs/" + program + ".elf")};
    for (const std::string& setting : settings) arguments.insert(arguments.end(), {"--set", setting});
    return weft_json(arguments);
}

std::vector<Word> scrambled(Word count) {
    std::vector<Word> values;
    for (Word i = 0; i < count; ++i) {
        Word value = (i ^ i >> 15U) * 0x9e3779b1U;
        value = (value ^ value >> 13U) * 0x9e3779b1U;
        values.push_back(value ^ value >> 16U);
    }
    return values;
}

TEST_CASE("A core prints, ends the run and accounts for its cycles") {
    const ScratchFolder folder;
    const Code code = join({store(uart, 'h'), store(uart, 'i'), finish()});
    const auto result = weft_json({"run", platform(folder, elf(code))});
    const auto& core = result["devices"]["cpu0"];
    CHECK(result["console"] == "hi");
    CHECK(core["instructions"] == code.size() - 2);  // the last store ends the run before it retires
    CHECK(core["cycles"] == result["cycles"]);
    CHECK(core["stall_cycles"] == core["cycles"].get<std::size_t>() - (code.size() - 2));
    CHECK(core["fetches"] == 1);
}

TEST_CASE("A program that goes wrong fails with the core, the program counter and the address") {
    CHECK_THAT(complaint(elf({addi(0, 0, 0), 0}), 1),
               mentions("cpu0: illegal instruction 0x00000000 at pc 0x80000004"));
    CHECK_THAT(complaint(elf(store(0x40, 1)), 1),
               mentions("cpu0: failed store to address 0x00000040 at pc 0x80000010 (nothing is mapped"));
    CHECK_THAT(complaint(elf({lw(1, 0, 8)}), 1, {"--timing", "fast"}),
               mentions("cpu0: failed load from address 0x00000008 at pc 0x80000000"));
    CHECK_THAT(complaint(elf({jalr(0)}), 1), mentions("cpu0: failed fetch from address 0x00000000"));
    CHECK_THAT(complaint(elf(join({li(1, uart), {amo(0, 0, 1, 0)}})), 1), mentions("atomics need a memory"));
    CHECK_THAT(complaint(elf(finish(0x7'3333)), 1), mentions("failed with code 7"));
    CHECK_THAT(complaint(elf({wfi}), 1), mentions("cpu0 waits for an interrupt, at pc 0x80000004"));
    CHECK_THAT(complaint(elf(join({li(1, ram + 16), {csrw(0x305, 1), 0, jump_to_self}})), 1),
               mentions("in the handler of: illegal instruction 0x00000000 at pc 0x8000000c"));
}

TEST_CASE("A program that outlasts the duration fails, unless its core is endless") {
    constexpr Word back_one = 0xffdf'f06f;
    const std::string busy = elf({addi(1, 1, 1), back_one});
    const Arguments endless{"--set", "devices.cpu0.endless=true"};
    CHECK_THAT(complaint(busy, 1),
               mentions("FAIL: the duration is over, and the program of cpu0 has not finished"));
    CHECK_THAT(complaint(busy, 0, endless), mentions("PASS"));
    CHECK_THAT(complaint(elf({jump_to_self}), 0, endless), mentions("PASS"));

    const ScratchFolder folder;
    const Outcome hung =
        weft_command({"run", platform(folder, elf({jump_to_self}),
                                      "  camera: {type: traffic, node: 4, target: ram, write: 100 MB/s}\n")});
    CHECK(hung.status == 1);
    CHECK_THAT(hung.out,
               mentions("has not finished: it waits for ever, in a jump to itself, at pc 0x80000000"));
}

TEST_CASE("A core that cannot start is refused") {
    const std::string good = elf(finish());
    CHECK_THAT(complaint("text", 2), mentions("\"cpu0\"") && mentions("hello.elf: not an ELF file"));
    CHECK_THAT(complaint(elf(finish(), 0x2000), 2),
               mentions("cpu0") && mentions("no memory takes its bytes at address 0x00002000"));
    CHECK_THAT(complaint(good, 2, {"--set", "devices.cpu0.coherence=snooping"}), mentions("needs a bus"));
    CHECK_THAT(complaint(good, 2, {"--set", "devices.cpu0.data_cache=3 KiB"}), mentions("power of two"));
    CHECK_THAT(complaint(good, 2, {"--set", "devices.cpu0.ways=3"}), mentions("ways is 3"));

    const ScratchFolder folder;
    (void)folder.write("other.elf", elf({wfi}));
    const Outcome clash =
        weft_command({"run", platform(folder, good, "  cpu1: {type: riscv, node: 1, program: other.elf}\n")});
    CHECK(clash.status == 2);
    CHECK_THAT(clash.err, mentions("other.elf would overwrite"));
}

TEST_CASE("A DMA engine reads what a cache has written, and a cache reads what it has written") {
    constexpr Word dma = 0x2000'0000, from = ram + 0x1000, to = ram + 0x2000;
    constexpr Word back_while_x2_is_x3 = 0xfe31'0ee3;
    const Code code = join({store(from, 'n'),
                            store(to, 'o'),
                            store(dma, from),
                            store(dma + 8, to),
                            store(dma + 16, 4),
                            store(dma + 20, 1),
                            {addi(3, 0, 1), lw(2, 1, 4), back_while_x2_is_x3},
                            li(1, to),
                            {lw(2, 1)},
                            li(1, uart),
                            {sw(2, 1)},
                            finish()});
    const ScratchFolder folder;
    const std::string file = platform(folder, elf(code), "  dma: {type: dma, node: 9, base: 0x20000000}\n");
    for (const char* timing : {"cycle", "fast"}) {
        const auto result = weft_json({"run", file, "--timing", timing});
        CHECK(result["console"] == "n");
        CHECK(result["devices"]["cpu0"]["snoops"] == 2);
    }
}

TEST_CASE("The example programs print what the host computes") {
    if (!has_programs()) return;
    CHECK(run_example("hello", "hello")["console"] == "hello\n");
    CHECK(run_example("hello", "hello", {"devices.cpu.instruction_cache=0"})["console"] == "hello\n");
    CHECK_THAT(run_example("hello", "timer")["console"].get<std::string>(),
               mentions("tick 3, cause 0x80000007"));
    CHECK(run_example("coherent16", "primes", {"network.timing=fast"})["console"] ==
          "564163 primes below 8388608\n");

    constexpr Word n = 96;
    const std::vector<Word> factors = scrambled(2 * n * n);
    Word sum = 0;
    for (Word cell = 0; cell < n * n; ++cell) {
        for (Word k = 0; k < n; ++k)
            sum += factors[2 * (cell / n * n + k)] * factors[2 * (k * n + cell % n) + 1] * (cell + 1);
    }
    CHECK(run_example("coherent16", "matmul")["console"] ==
          fmt::format("96 x 96 product, checksum {:08x}\n", sum));
}

TEST_CASE("Locks and atomics hold with caches, without them and with both") {
    if (!has_programs()) return;
    const std::vector<Arguments> variants{
        {},
        {"network.topology=bus:16"},
        {"devices.cpu.node=0-3", "devices.cpu.data_cache=0"},
        {"devices.cpu.node=0-3", "devices.cpu.data_cache=256 B", "devices.cpu.ways=1",
         "devices.cpu.quantum=1"},
        {"network.timing=fast", "devices.cpu.node=0-2", "devices.bare.type=riscv", "devices.bare.node=4-6",
         "devices.bare.data_cache=0", "devices.bare.program=" + binary_path("programs/locks.elf")}};
    for (const Arguments& settings : variants) {
        CAPTURE(settings);
        CHECK(run_example("coherent16", "locks", settings)["console"] ==
              "lock 512, add 512, compare-and-swap 512, past a barrier early 0\n");
    }
}

TEST_CASE("A sort's run time ranks the topologies, and fast timing predicts it") {
    if (!has_programs()) return;
    std::vector<Word> keys = scrambled(8192);
    std::ranges::sort(keys);
    Word sum = 0;
    for (Word i = 0; i < keys.size(); ++i) sum += keys[i] * (i + 1);

    double before = 0;
    for (const std::string topology : {"crossbar:16", "mesh:4x4", "ring:16", "bus:16"}) {
        CAPTURE(topology);
        Arguments settings{"network.topology=" + topology, "devices.cpu.data_cache=1 KiB"};
        const auto exact = run_example("coherent16", "sort", settings);
        settings.emplace_back("network.timing=fast");
        const auto fast = run_example("coherent16", "sort", settings);
        CHECK(exact["console"] == fmt::format("8192 keys, 0 out of order, checksum {:08x}\n", sum));
        CHECK(fast["console"] == exact["console"]);
        const double cycles = exact["cycles"];
        CHECK(fast["cycles"].get<double>() == Approx(cycles).epsilon(0.1));
        CHECK(cycles > std::exchange(before, cycles));
    }
}

}  // namespace
}  // namespace weft::test
