#include <weft/fabric/clock_domain.hpp>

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
                         const sc_core::sc_clock* clock, unsigned horizon)
    : sc_module{name},
      scheduler_{horizon},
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

void ClockDomain::run_freely(const char* name, std::function<void(Cycle)> tick) {
    spawn_method(name, clock_->posedge_event(), [this, tick = std::move(tick)] {
        // Whichever process runs first on an edge begins the cycle for all.
        if (sc_time_stamp().value() >= timebase_.time_of(first_unbegun_)) begin_cycle(first_unbegun_);
        tick(scheduler_.now());
    });
}

Cycle ClockDomain::upcoming_cycle() const {
    return std::max(first_unbegun_, timebase_.cycle_from(first_open_time()));
}

void ClockDomain::wake_at(ProcessId process, Cycle cycle) {
    scheduler_.wake_at(process, cycle);
    if (is_gated() && cycle < planned_) {
        planned_ = cycle;
        edge_.notify(time_of(timebase_, cycle) - sc_time_stamp());
    }
}

const sc_core::sc_event& ClockDomain::settled() {
    watched_ = true;
    return settled_;
}

void ClockDomain::run_gated_cycle() {
    begin_cycle(planned_);
    scheduler_.tick_awake();
    planned_ = scheduler_.next_cycle();
    if (planned_ == scheduler_.now() + 1) {
        edge_.notify(period_);
    } else if (planned_ != never) {
        edge_.notify(time_of(timebase_, planned_) - sc_time_stamp());
    }
}

void ClockDomain::begin_cycle(Cycle cycle) {
    first_unbegun_ = cycle + 1;
    scheduler_.begin(cycle);
    if (watched_) settled_.notify(sc_core::SC_ZERO_TIME);
}

}  // namespace weft
