#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "testbenches/coherence/cache_lines.hpp"
#include "testbenches/riscv/control_registers.hpp"
#include "testbenches/riscv/trap.hpp"

namespace weft::riscv {

/// An RV32IMA interpreter with machine mode and a direct-mapped instruction cache.
class Hart {
public:
    /// `instruction_cache` is 0 or a power of two of at least a line's bytes.
    Hart(Word id, unsigned instruction_cache, coherence::CacheLines& data_cache, Surroundings& outside);

    void start_at(Word pc) { pc_ = pc; }

    /// Runs up to `budget` instructions, which is not 0. It stops after one that may have taken longer than a
    /// cycle.
    void run(unsigned budget);

    [[nodiscard]] Word pc() const { return pc_; }
    [[nodiscard]] std::uint64_t retired() const { return retired_; }

    /// While it sleeps, in wfi or in a jump to itself: the interrupts that would wake it.
    [[nodiscard]] std::optional<Word> awaited_interrupts() const { return awaited_; }
    [[nodiscard]] bool jumps_to_itself() const { return jumps_to_itself_; }

    /// Why it cannot go on, or nothing.
    [[nodiscard]] const std::string& failure() const { return failure_; }

    /// The exception whose handler is running.
    [[nodiscard]] const std::optional<Trap>& open_trap() const { return open_trap_; }

private:
    using Registers = std::array<Word, Instruction::discard + 1>;

    /// Runs instructions that need nothing but the registers and cache hits. Returns what is left of
    /// `budget`.
    unsigned run_hits(unsigned budget);

    Instruction& slot_of(Word pc) { return decoded_[pc / 4 & (decoded_.size() - 1)]; }
    void take_interrupt();
    void fetch();
    void execute(const Instruction& instruction);
    void load(const Instruction& instruction, unsigned size, bool is_signed);
    void store(const Instruction& instruction, unsigned size);
    void atomic(const Instruction& instruction);
    void access_csr(const Instruction& instruction);
    void retire(const Instruction& instruction, Word result);
    void raise(Cause cause, Word value);
    bool is_stuck_on(const Trap& trap);

    Registers x_{};
    Word pc_ = 0;
    std::uint64_t retired_ = 0;
    std::vector<Instruction> decoded_;
    coherence::CacheLines& data_cache_;
    Surroundings& outside_;
    ControlRegisters control_;
    std::optional<Word> awaited_;
    bool jumps_to_itself_ = false;  ///< Whether that, and not wfi, began its last sleep.
    std::string failure_;

    std::optional<Trap> open_trap_;
    Trap last_trap_;
    Registers registers_at_last_trap_{};
    unsigned repeats_ = 0;  ///< Of the last trap, with the same registers.
    unsigned nested_traps_ = 0;
};

}  // namespace weft::riscv
