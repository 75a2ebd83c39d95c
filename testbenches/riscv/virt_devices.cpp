#include <array>

#include "testbenches/riscv/clint.hpp"
#include "testbenches/riscv/device_types.hpp"

namespace weft::riscv {
namespace {

using sc_core::sc_module_name;

/// A 16550 UART that sends at once and never receives.
class Console final : public RegisterDevice {
public:
    static constexpr AddressRange usual_range{0x1000'0000, 0x100};
    static constexpr Lifetime lifetime = Lifetime::finite;

    using RegisterDevice::RegisterDevice;

private:
    enum Register { data = 0, interrupt_identity = 2, line_control = 3, line_status = 5, modem_status = 6 };

    /// The first two registers give way to the divisor while the line control's top bit is set.
    std::uint8_t& latch(std::uint64_t offset) {
        return offset < divisor_.size() && (latches_[line_control] & 0x80U) != 0 ? divisor_[offset]
                                                                                 : latches_[offset % 8];
    }

    std::uint64_t read(std::uint64_t offset) override {
        switch (offset) {
            case interrupt_identity:
                return (latch(offset) & 1U) != 0 ? 0xc1 : 0x01;  // none, with FIFOs or not
            case line_status:
                return 0x60;  // the transmitter is empty
            case modem_status:
                return 0xb0;  // clear to send
            default:
                return latch(offset);
        }
    }

    void write(std::uint64_t offset, unsigned /*size*/, std::uint64_t value) override {
        if (&latch(offset) == &latches_[data])
            return context().print(std::string(1, static_cast<char>(value)));
        latch(offset) = static_cast<std::uint8_t>(value);
    }

    std::array<std::uint8_t, 8> latches_{};
    std::array<std::uint8_t, 2> divisor_{};
};

/// SiFive's test device.
class Finisher final : public RegisterDevice {
public:
    static constexpr AddressRange usual_range{0x10'0000, 0x1000};
    static constexpr Lifetime lifetime = Lifetime::finisher;

    using RegisterDevice::RegisterDevice;

private:
    enum Command : Word { fail = 0x3333, pass = 0x5555, reset = 0x7777 };

    std::uint64_t read(std::uint64_t /*offset*/) override { return 0; }

    void write(std::uint64_t offset, unsigned /*size*/, std::uint64_t value) override {
        if (offset != 0) return;
        const Word code = bits_of(static_cast<Word>(value), 16, 16);
        switch (bits_of(static_cast<Word>(value), 0, 16)) {
            case pass:
                return context().end_run(true);
            case fail:
                return context().end_run(false, "the program failed with code " + std::to_string(code));
            case reset:
                return context().end_run(false, "the program asked for a reset, which is not modelled");
            default:
                return;
        }
    }
};

template <class Kind>
class Spec final : public DeviceSpec {
public:
    Settings settings() override { return range_settings(range_); }
    [[nodiscard]] Outline outline() const override { return {.range = range_, .lifetime = Kind::lifetime}; }
    [[nodiscard]] std::unique_ptr<Device> build(BuildContext& context) const override {
        return std::make_unique<Kind>(context.name().c_str(), context);
    }

private:
    AddressRange range_ = Kind::usual_range;
};

}  // namespace

DeviceType console_type() {
    return device_type<Spec<Console>>("console", "A 16550 UART whose output is the run's console.");
}

DeviceType finisher_type() {
    return device_type<Spec<Finisher>>("finisher",
                                       "A register by which a program ends the run, passed or failed.");
}

DeviceType clint_type() {
    return device_type<Spec<Clint>>("clint", "The cores' timer and their software interrupts.");
}

}  // namespace weft::riscv
