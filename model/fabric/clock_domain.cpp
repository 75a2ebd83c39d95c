#include <weft/fabric/clock_domain.hpp>

#include <weft/core/crew.hpp>
#include <weft/core/error.hpp>
#include <weft/fabric/process.hpp>

namespace weft {

using sc_core::sc_time;
using sc_core::sc_time_stamp;

Ticks first_open_time() {
    return sc_time_stamp().value() + (sc_core::sc_get_status() == sc_core::SC_RUNNING ? 1 : 0);
}

sc_time time_of(const Timebase& clock, Cycle cycle) {
    if (cycle > (never - clock.offset) / clock.period) {
        throw InputError{"the run is longer than SystemC can count; use fewer cycles or a faster clock"};
    }
    return sc_time::from_value(clock.time_of(cycle));
}

ClockDomain::ClockDomain(const sc_core::sc_module_name& name, Timebase timebase, Clocking clocking,
                         const sc_core::sc_clock* clock, unsigned horizon, Scheduler::Share share)
    : sc_module{name},
      scheduler_{horizon, share},
      period_{sc_time::from_value(timebase.period)},
      timebase_{timebase} {
    if (timebase.period < 2) {
        throw InputError{
            "network.clock: too fast for SystemC's time resolution; call sc_set_time_resolution"};
    }
    if (clocking == Clocking::gated) {
        spawn_method("drive", edge_, [this] { run_gated_cycle(); });
    } else {
        if (clock == nullptr) own_clock_ = std::make_unique<sc_core::sc_clock>("clock", period_);
        clock_ = clock != nullptr ? clock : own_clock_.get();
    }
}

ClockDomain::~ClockDomain() = default;

void ClockDomain::lead(ClockDomain& follower) {
    for (ClockDomain* other : team_) {
        other->scheduler_.collect_from(follower.scheduler_);
        follower.scheduler_.collect_from(other->scheduler_);
    }
    team_.push_back(&follower);
    follower.leader_ = this;
}

void ClockDomain::run_freely(const char* name, std::function<void(Cycle)> tick) {
    spawn_method(name, clock_->posedge_event(), [this, tick = std::move(tick)] {
        // Whichever process runs first on an edge begins the cycle for all.
        const Cycle next = scheduler_.first_unbegun();
        if (sc_time_stamp().value() >= timebase_.time_of(next)) begin_cycle(next);
        tick(scheduler_.now());
    });
}

Cycle ClockDomain::upcoming_cycle() const {
    return std::max(scheduler_.first_unbegun(), timebase_.cycle_from(first_open_time()));
}

void ClockDomain::wake_at(ProcessId process, Cycle cycle) {
    scheduler_.wake_at(process, cycle);
    run_by(cycle);
}

void ClockDomain::run_by(Cycle cycle) {
    if (is_gated() && cycle < leader_->planned_) {
        leader_->planned_ = cycle;
        leader_->edge_.notify(time_of(timebase_, cycle) - sc_time_stamp());
    }
}

const sc_core::sc_event& ClockDomain::settled() {
    watched_ = true;
    return settled_;
}

void ClockDomain::run_gated_cycle() {
    if (team_.size() == 1) {
        begin_cycle(planned_);
        scheduler_.tick_awake(Scheduler::Processes::all);
        planned_ = scheduler_.next_cycle();
    } else {
        planned_ = run_threads();
    }
    if (planned_ == scheduler_.now() + 1) {
        edge_.notify(period_);
    } else if (planned_ != never) {
        edge_.notify(time_of(timebase_, planned_) - sc_time_stamp());
    }
}

/// Returns the next cycle with work. Interfaces call users' code, so they stay on SystemC's thread.
Cycle ClockDomain::run_threads() {
    if (!crew_) {
        crew_ = std::make_unique<Crew>(team_.size(), [this](unsigned thread) {
            team_[thread]->scheduler_.begin(planned_);
            team_[thread]->scheduler_.tick_awake(Scheduler::Processes::concurrent);
        });
    }
    crew_->run();
    for (ClockDomain* domain : team_) domain->scheduler_.tick_awake(Scheduler::Processes::others);
    if (watched_) settled_.notify(sc_core::SC_ZERO_TIME);
    Cycle next = never;
    for (ClockDomain* domain : team_) next = std::min(next, domain->scheduler_.next_cycle());
    return next;
}

void ClockDomain::begin_cycle(Cycle cycle) {
    scheduler_.begin(cycle);
    if (watched_) settled_.notify(sc_core::SC_ZERO_TIME);
}

}  // namespace weft
