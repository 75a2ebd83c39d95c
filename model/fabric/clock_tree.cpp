#include <weft/fabric/clock_tree.hpp>

#include <fmt/format.h>

#include <weft/core/error.hpp>

namespace weft {
namespace {

Ticks period_of(double hertz) {
    return sc_core::sc_time{1 / hertz, sc_core::SC_SEC}.value();
}

Ticks first_rising_edge(const sc_core::sc_clock& clock) {
    const sc_core::sc_time high = clock.period() * clock.duty_cycle();
    return (clock.posedge_first() ? clock.start_time() : clock.start_time() + clock.period() - high).value();
}

}  // namespace

ClockTree::ClockTree(const NetworkSpec& spec, std::vector<const sc_core::sc_clock*> user_clocks,
                     unsigned horizon)
    : clocking_{spec.clocking},
      threads_{spec.threads},
      horizon_{horizon},
      unused_clocks_{std::move(user_clocks)},
      reference_{period_of(spec.clock_hertz), 0} {
    if (const unsigned most = Wheel::most_threads(horizon); threads_ > most) {
        throw InputError{fmt::format("network.threads: links and stages this long allow {} at most", most)};
    }
    domain(spec.clock_hertz);
}

ClockDomain& ClockTree::domain(double hertz, unsigned thread) {
    const Ticks period = period_of(hertz);
    for (std::size_t first = 0; first < domains_.size(); first += threads_) {
        if (domains_[first]->timebase().period == period) return *domains_[first + thread];
    }
    const sc_core::sc_clock* clock = nullptr;
    const auto user =
        std::ranges::find(unused_clocks_, period, [](auto* each) { return each->period().value(); });
    if (user != unused_clocks_.end()) {
        clock = *user;
        unused_clocks_.erase(user);
    }
    const Timebase timebase{period, clock != nullptr ? first_rising_edge(*clock) : 0};
    ClockDomain& leader = add(timebase, clock, 0);
    for (unsigned follower = 1; follower < threads_; ++follower) leader.lead(add(timebase, clock, follower));
    return *domains_[domains_.size() - threads_ + thread];
}

ClockDomain& ClockTree::add(Timebase timebase, const sc_core::sc_clock* clock, unsigned thread) {
    const std::string name = fmt::format("clock_domain_{}", domains_.size());
    return *domains_.emplace_back(std::make_unique<ClockDomain>(
        name.c_str(), timebase, clocking_, clock, horizon_, Scheduler::Share{thread, threads_}));
}

void ClockTree::require_all_used() const {
    if (unused_clocks_.empty()) return;
    throw InputError{
        fmt::format("clock {} drives nothing: give its frequency to some part under network.domains, "
                    "and pass one clock for each frequency",
                    unused_clocks_.front()->name())};
}

}  // namespace weft
