#pragma once

#include <tlm_utils/simple_initiator_socket.h>

#include <weft/device/device.hpp>

#include "testbenches/coherence/memory_port.hpp"
#include "testbenches/riscv/core_spec.hpp"
#include "testbenches/riscv/hart.hpp"
#include "testbenches/riscv/loader.hpp"

namespace weft::riscv {

class Clint;

/// A hart in SystemC's time. An instruction takes one cycle, and the core stalls while it waits for memory.
class Core final : public Device, private Surroundings {
public:
    Core(const sc_core::sc_module_name& name, const CoreSpec& spec, BuildContext& context);

    void connect(BuildContext& context) override;
    [[nodiscard]] std::string waiting_for() const override;
    [[nodiscard]] bool halted() const override { return is_halted_; }
    void report(DeviceReport& report) override;
    void stop() override { is_stopped_ = is_endless_; }

private:
    void start_of_simulation() override;
    void run();
    void catch_up();
    void begin_slice();
    void sleep_until(Word interrupts);
    void end_run(bool passed, const std::string& message);
    void write_to_host(Word value);

    /// Calls the port with the time by which the core is ahead, and counts what that takes as a stall.
    template <class Access>
    auto timed(Access access);

    [[nodiscard]] sc_core::sc_time local_time() const;
    [[nodiscard]] sc_core::sc_time ahead() const { return local_time() - sc_core::sc_time_stamp(); }

    /// The cycles that the core has yet to count to reach `time`.
    [[nodiscard]] Cycle cycles_until(const sc_core::sc_time& time) const;

    bool fetch(Word address, std::span<Word> words) override;
    std::optional<Word> load(Word address, unsigned size) override;
    bool store(Word address, unsigned size, Word value) override;
    std::optional<Word> atomic(coherence::Atomic operation, Word address, Word operand) override;
    [[nodiscard]] std::string refusal() const override { return port_.refusal(); }
    [[nodiscard]] std::uint64_t cycles() const override { return hart_.retired() + stalled_ + idle_; }
    [[nodiscard]] std::optional<std::uint64_t> time() const override;
    [[nodiscard]] Word pending_interrupts() const override;

    BuildContext& context_;
    bool is_endless_;
    unsigned id_;
    std::uint64_t period_;
    Cycle quantum_;
    const Program& program_;
    coherence::Domain& domain_;
    tlm_utils::simple_initiator_socket<Core> socket_{"socket"};
    coherence::MemoryPort port_;
    Hart hart_;
    Clint* clint_ = nullptr;
    sc_core::sc_event never_;
    const sc_core::sc_event* interrupts_changed_ = &never_;

    Cycle stalled_ = 0;
    Cycle idle_ = 0;
    Cycle slice_end_ = 0;
    Cycle last_shared_ = 0;  ///< When it last dealt with another core.
    std::uint64_t snoops_seen_ = 0;
    std::uint64_t fetches_ = 0;
    bool is_halted_ = false;
    bool is_stopped_ = false;
};

}  // namespace weft::riscv
