#pragma once

#include <functional>
#include <memory>
#include <systemc>

#include <weft/config/network_spec.hpp>
#include <weft/core/timebase.hpp>
#include <weft/fabric/scheduler.hpp>

namespace weft {

class Crew;

/// The earliest time at which a clock edge can see what happens now. For a process that is after the present,
/// so that process order does not matter.
Ticks first_open_time();

/// The time of a clock's edge. Throws InputError if SystemC cannot count that far.
sc_core::sc_time time_of(const Timebase& clock, Cycle cycle);

/// Drives the clocked processes of the modules on one clock.
///
/// Gated, one SystemC process ticks those that have work, and only on edges where some have.
/// Free-running, each is an SC_METHOD on an sc_clock.
/// A gated clock may have a domain for each of several threads. The first then leads the others.
class ClockDomain : public sc_core::sc_module {
public:
    /// Without a `clock`, a free-running domain makes its own.
    ClockDomain(const sc_core::sc_module_name& name, Timebase timebase, Clocking clocking,
                const sc_core::sc_clock* clock, unsigned horizon, Scheduler::Share share);
    ~ClockDomain() override;

    /// Takes over the driving of the next thread's domain.
    void lead(ClockDomain& follower);
    [[nodiscard]] bool has_threads() const { return leader_->team_.size() > 1; }

    /// Clocks a process. Call it from its module's constructor, so that an SC_METHOD becomes that module's.
    template <class Process>
    ProcessId attach(const char* name, Process& process) {
        if (!is_gated()) {
            run_freely(name, [alone = static_cast<void*>(&process)](Cycle now) {
                Scheduler::tick_each<Process>(&alone, 1, now);
            });
        }
        return scheduler_.add(process);
    }

    Scheduler& scheduler() { return scheduler_; }
    [[nodiscard]] bool is_gated() const { return clock_ == nullptr; }
    [[nodiscard]] const Timebase& timebase() const { return timebase_; }

    /// The first cycle that can see what happens now.
    [[nodiscard]] Cycle upcoming_cycle() const;

    /// Wakes a clocked process, from anywhere, in a cycle from upcoming_cycle() on.
    void wake_at(ProcessId process, Cycle cycle);

    /// Restarts a stopped clock by such a cycle, for what another domain has posted to its scheduler.
    void run_by(Cycle cycle);

    /// Fires one delta after each cycle in which anything may have changed.
    const sc_core::sc_event& settled();

private:
    void run_freely(const char* name, std::function<void(Cycle)> tick);
    void run_gated_cycle();
    Cycle run_threads();
    void begin_cycle(Cycle cycle);

    Scheduler scheduler_;
    sc_core::sc_time period_;
    Timebase timebase_;
    std::unique_ptr<sc_core::sc_clock> own_clock_;
    const sc_core::sc_clock* clock_ = nullptr;  ///< None if gated.
    sc_core::sc_event edge_{"edge"};
    sc_core::sc_event settled_{"settled"};
    Cycle planned_ = never;  ///< The cycle for which edge_ is notified.
    bool watched_ = false;
    ClockDomain* leader_ = this;
    std::vector<ClockDomain*> team_{this};  ///< Those that it leads, by thread.
    std::unique_ptr<Crew> crew_;
};

}  // namespace weft
