#pragma once

#include <optional>

#include "testbenches/riscv/surroundings.hpp"

namespace weft::riscv {

/// The control and status registers of a hart that has machine mode alone.
class ControlRegisters {
public:
    static constexpr Word mtvec = 0x305;

    /// `retired` is the hart's count of instructions.
    ControlRegisters(Word hart_id, const std::uint64_t& retired, const Surroundings& outside)
        : hart_id_{hart_id}, retired_{retired}, outside_{outside} {}

    /// Nothing for a register that does not exist.
    [[nodiscard]] std::optional<Word> read(Word number) const;

    /// False for one that is read-only.
    bool write(Word number, Word value);

    [[nodiscard]] bool has_handler() const { return vector_ != 0; }
    [[nodiscard]] Word enabled_interrupts() const { return enabled_; }
    [[nodiscard]] bool takes_interrupts() const { return (status_ & status_mie) != 0; }

    // Each returns the address at which the hart goes on.
    Word enter_exception(Word cause, Word pc, Word value);
    Word enter_interrupt(unsigned number, Word pc);
    Word leave_trap();

private:
    static constexpr Word status_mie = 1U << 3U;
    static constexpr Word status_mpie = 1U << 7U;
    static constexpr Word status_mpp = 3U << 11U;

    [[nodiscard]] std::optional<std::uint64_t> counter(Word number) const;

    Word hart_id_;
    const std::uint64_t& retired_;
    const Surroundings& outside_;
    Word status_ = 0;
    Word enabled_ = 0;
    Word vector_ = 0;
    Word scratch_ = 0;
    Word return_pc_ = 0;
    Word cause_ = 0;
    Word value_ = 0;
    std::uint64_t cycle_offset_ = 0;
    std::uint64_t retired_offset_ = 0;
};

}  // namespace weft::riscv
