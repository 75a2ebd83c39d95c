#pragma once

#include <memory>
#include <systemc>

#include <weft/config/network_spec.hpp>
#include <weft/fabric/scheduler.hpp>

namespace weft {

/// Drives the clocked processes of the modules on one clock. Cycle n starts at n periods.
///
/// Gated, one SystemC process ticks those that have work, and only on edges where some have.
/// Free-running, each is an SC_METHOD on an sc_clock.
class ClockDomain : public sc_core::sc_module {
public:
    ClockDomain(const sc_core::sc_module_name& name, const sc_core::sc_time& period, Clocking clocking,
                unsigned horizon);

    /// Clocks a process. Call it from its module's constructor, so that an SC_METHOD becomes that module's.
    template <class Process>
    ProcessId attach(const char* name, Process& process) {
        if (!is_gated()) run_freely(name, [&process](Cycle now) { process.tick(now); });
        return scheduler_.add(process);
    }

    Scheduler& scheduler() { return scheduler_; }
    [[nodiscard]] bool is_gated() const { return clock_ == nullptr; }
    [[nodiscard]] const sc_core::sc_time& period() const { return period_; }
    [[nodiscard]] sc_core::sc_time time_of(Cycle cycle) const;

    /// The first cycle that can see what happens now. For a process at a clock edge that is the next one,
    /// so that process order does not matter.
    [[nodiscard]] Cycle upcoming_cycle() const;

    /// Wakes a clocked process, from anywhere, in a cycle from upcoming_cycle() on.
    void wake_at(ProcessId process, Cycle cycle);

    /// Fires one delta after each cycle in which anything may have changed.
    const sc_core::sc_event& settled();

private:
    void run_freely(const char* name, std::function<void(Cycle)> tick);
    void run_gated_cycle();
    void begin_cycle(Cycle cycle);

    Scheduler scheduler_;
    sc_core::sc_time period_;
    std::unique_ptr<sc_core::sc_clock> clock_;
    sc_core::sc_event edge_{"edge"};
    sc_core::sc_event settled_{"settled"};
    Cycle planned_ = never;  ///< The cycle for which edge_ is notified.
    Cycle first_unbegun_ = 0;
    bool watched_ = false;
};

}  // namespace weft
