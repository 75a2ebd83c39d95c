#include "testbenches/riscv/hart.hpp"

#include "testbenches/riscv/program.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/guest.hpp"

namespace weft::test {
namespace {

using namespace guest;

constexpr Word handler = ram + 0x100;
constexpr Word mstatus = 0x300, mie = 0x304, mtvec = 0x305, mepc = 0x341, mcause = 0x342, mtval = 0x343;

/// A hart with 1 KiB of memory. What it stores at address 0 is its output.
class Machine final : riscv::Surroundings {
public:
    explicit Machine(Code code, const Code& on_trap = {}, Word interrupts = 0) : interrupts_{interrupts} {
        code.push_back(jump_to_self);
        std::memcpy(memory_.data(), code.data(), 4 * code.size());
        std::ranges::copy(std::as_bytes(std::span{on_trap}), &memory_[handler - ram]);
        hart.start_at(ram);
        for (int turn = 0; turn < 100'000 && !hart.awaited_interrupts() && hart.failure().empty(); ++turn)
            hart.run(3);
    }

private:
    bool read(Word address, void* bytes, std::size_t size) {
        if (address - ram > memory_.size() - size) return false;
        std::memcpy(bytes, &memory_[address - ram], size);
        return true;
    }
    bool fetch(Word address, std::span<Word> words) override {
        return read(address, words.data(), words.size_bytes());
    }
    std::optional<Word> load(Word address, unsigned size) override {
        Word value = 0;
        return read(address, &value, size) ? std::optional{value} : std::nullopt;
    }
    bool store(Word address, unsigned size, Word value) override {
        if (address == 0) output.push_back(value);
        if (address - ram > memory_.size() - size) return address == 0;
        std::memcpy(&memory_[address - ram], &value, size);
        return true;
    }
    std::optional<Word> atomic(coherence::Atomic /*operation*/, Word /*address*/, Word /*operand*/) override {
        return {};
    }
    [[nodiscard]] std::string refusal() const override { return "a gap"; }
    [[nodiscard]] std::uint64_t cycles() const override { return hart.retired(); }
    [[nodiscard]] std::optional<std::uint64_t> time() const override { return {}; }
    [[nodiscard]] Word pending_interrupts() const override { return interrupts_; }

    Word interrupts_;
    std::array<std::byte, 1024> memory_{};
    coherence::CacheLines no_cache_{0, 1};

public:
    Code output;
    riscv::Hart hart{0, 256, no_cache_, *this};
};

/// `code` then starts at ram + 12.
Code with_handler(const Code& code) {
    return join({li(1, handler), {csrw(mtvec, 1)}, code});
}

Code show_trap() {
    return {csrr(2, mcause), sw(2, 0), csrr(2, mepc), sw(2, 0), csrr(2, mtval), sw(2, 0), jump_to_self};
}

TEST_CASE("A hart multiplies and divides as the M extension says at its edges") {
    enum : Word { mul, mulh, mulhsu, mulhu, div, divu, rem, remu };
    constexpr Word least = 0x8000'0000, minus_one = ~0U;
    const std::vector<std::array<Word, 4>> cases{{mul, minus_one, minus_one, 1},
                                                 {mulh, least, least, 0x4000'0000},
                                                 {mulhsu, minus_one, minus_one, minus_one},
                                                 {mulhu, minus_one, minus_one, ~1U},
                                                 {div, least, minus_one, least},
                                                 {div, 5, 0, minus_one},
                                                 {div, -7U, 2, -3U},
                                                 {divu, 5, 0, minus_one},
                                                 {rem, least, minus_one, 0},
                                                 {rem, -7U, 2, minus_one},
                                                 {rem, -7U, 0, -7U},
                                                 {remu, minus_one, 10, 5}};
    for (const auto& [funct3, a, b, result] : cases) {
        CHECK(Machine{join({li(1, a), li(2, b), {compute(1, funct3, 3, 1, 2), sw(3, 0)}})}.output ==
              Code{result});
    }
}

TEST_CASE("A hart keeps x0 at zero, and takes misaligned loads and stores") {
    CHECK(Machine{{addi(0, 0, 5), sw(0, 0)}}.output == Code{0});
    CHECK(Machine{join({li(1, ram + 0x23e), li(2, 0x11223344), {sw(2, 1), lw(3, 1, 1), sw(3, 0)}})}.output ==
          Code{0x112233});
}

TEST_CASE("A hart runs changed code after fence.i") {
    const Code code =
        join({li(1, ram + 24), li(2, addi(3, 0, 7)), {sw(2, 1), fence_i, addi(3, 0, 1), sw(3, 0)}});
    CHECK(Machine{code}.output == Code{7});
}

TEST_CASE("A trap tells its handler the cause, the place and the value") {
    const auto trap = [](const Code& code) { return Machine{with_handler(code), show_trap()}.output; };
    CHECK(trap({ecall}) == Code{11, ram + 12, 0});
    CHECK(trap({~0U}) == Code{2, ram + 12, ~0U});
    CHECK(trap({csrw(0xf14, 1)}) == Code{2, ram + 12, csrw(0xf14, 1)});
    CHECK(trap({lw(1, 0, 64)}) == Code{5, ram + 12, 64});
    CHECK(trap({addi(1, 1, 2), jalr(1)}) == Code{0, ram + 16, handler + 2});
    CHECK(trap({addi(1, 1, 2), amo(0, 0, 1, 0)}) == Code{6, ram + 16, handler + 2});
    CHECK(trap({jalr(0)}) == Code{1, 0, 0});
}

TEST_CASE("An interrupt is taken only once it is enabled twice over") {
    const Code code = with_handler({addi(1, 0, 0x88), csrw(mie, 1), addi(0, 0, 0), csrw(mstatus, 1)});
    CHECK(Machine{code, show_trap(), 0x80}.output == Code{0x8000'0007, ram + 28, 0});
    CHECK(Machine{code, show_trap(), 0x88}.output.at(0) == 0x8000'0003);
    CHECK(Machine{code, show_trap(), 0}.output.empty());
}

TEST_CASE("A hart gives up on a trap that its handler cannot mend") {
    const auto failure = [](const Code& on_trap) {
        return Machine{with_handler({lw(1, 0, 64)}), on_trap}.hart.failure();
    };
    const std::string first =
        "failed load from address 0x00000040 at pc 0x8000000c (a gap), and its handler keeps ";
    CHECK(failure({mret}) == first + "returning to it");
    CHECK(failure({addi(2, 2, 4), 0}) == first + "trapping: illegal instruction 0x00000000 at pc 0x80000104");
    CHECK(failure({csrr(2, mepc), addi(2, 2, 4), csrw(mepc, 2), mret}).empty());
}

TEST_CASE("A file that is no RV32IMA executable is refused with its name and the reason") {
    const ScratchFolder folder;
    const std::string good = elf({ecall, wfi});
    const auto problem = [&](const std::string& bytes) {
        return refusal([&] { riscv::read_program(folder.write("a.elf", bytes)); });
    };
    const auto patched = [&](std::size_t offset, char byte) {
        return problem(std::string{good}.replace(offset, 1, 1, byte));
    };
    CHECK(problem(good).empty());
    CHECK_THAT(problem("#!/bin/sh\n"), mentions("a.elf: not an ELF file"));
    CHECK_THAT(patched(18, 62), mentions("not a RISC-V program"));
    CHECK_THAT(patched(4, 2), mentions("64-bit"));
    CHECK_THAT(patched(16, 1), mentions("not a linked executable"));
    CHECK_THAT(patched(36, 1), mentions("compressed"));
    CHECK_THAT(patched(36, 4), mentions("floating-point"));
    CHECK_THAT(patched(24, 2), mentions("0x80000002 is misaligned"));
    for (std::size_t length = 0; length < good.size(); ++length)
        CHECK_THAT(problem(good.substr(0, length)), mentions("a.elf"));
    CHECK_THAT(refusal([&] { riscv::read_program(folder / "b.elf"); }), mentions("b.elf: cannot read"));
}

}  // namespace
}  // namespace weft::test
