#pragma once

#include <deque>
#include <optional>

#include "testbenches/riscv/instruction.hpp"
#include "testbenches/riscv/register_device.hpp"

namespace weft::riscv {

/// The core-local interruptor: a timer of 10 MHz, and for each hart an alarm and a software interrupt. The
/// interrupts are wires, which take no time.
class Clint final : public RegisterDevice {
public:
    static constexpr AddressRange usual_range{0x200'0000, 0x1'0000};
    static constexpr Lifetime lifetime = Lifetime::finite;

    Clint(const sc_core::sc_module_name& name, BuildContext& context);

    /// Gives the next hart its registers, and returns the event that fires when they change.
    const sc_core::sc_event& add_hart() { return harts_.emplace_back().changed; }

    [[nodiscard]] std::uint64_t count_at(const sc_core::sc_time& time) const;

    /// The bits of a hart's mip.
    [[nodiscard]] Word pending_at(unsigned hart, const sc_core::sc_time& time) const;

    /// The time from now to an alarm that is still to come, unless SystemC cannot count so far.
    [[nodiscard]] std::optional<sc_core::sc_time> until_alarm(unsigned hart) const;

private:
    struct PerHart {
        std::uint64_t software = 0;
        std::uint64_t alarm = 0;
        sc_core::sc_event changed;
    };

    std::uint64_t read(std::uint64_t offset) override;
    void write(std::uint64_t offset, unsigned size, std::uint64_t value) override;

    sc_core::sc_time tick_{100, sc_core::SC_NS};
    std::uint64_t count_offset_ = 0;
    std::deque<PerHart> harts_;
};

}  // namespace weft::riscv
