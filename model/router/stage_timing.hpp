#pragma once

#include <algorithm>

#include <weft/config/network_spec.hpp>
#include <weft/core/arena.hpp>
#include <weft/core/types.hpp>

namespace weft {

/// When work leaves each of a router's stages. A stage decides in its first cycle, and its depth delays the
/// outcome, so a deep stage still takes new work in every cycle.
class StageTiming {
public:
    StageTiming(const RouterSpec& spec, unsigned outputs, Arena& arena)
        : grant_{spec.switch_allocation_delay - 1},
          traversal_{spec.traversal_delay},
          // Speculation runs both allocations side by side, and hides the shorter one.
          before_vc_allocation_{spec.speculative ? spec.vc_allocation_delay -
                                                       std::min(spec.vc_allocation_delay, grant_ + 1)
                                                 : 0},
          after_vc_allocation_{spec.speculative ? 1 : spec.vc_allocation_delay},
          route_{spec.route_delay},
          in_rounds_{spec.staging == Staging::rounds && (route_ > 1 || traversal_ > 1)},
          last_departure_{arena.array<Cycle>(in_rounds_ ? outputs : 0)} {}

    [[nodiscard]] bool delays_routes() const { return route_ + before_vc_allocation_ != 0; }

    /// When a head that has just come to the front of its buffer may ask for a virtual channel.
    Cycle routed(Cycle now) {
        return (in_rounds_ ? join(route_round_, now, route_) : now) + route_ + before_vc_allocation_;
    }

    /// When a head that has just won a virtual channel may ask for the switch.
    [[nodiscard]] Cycle allocated(Cycle now) const { return now + after_vc_allocation_; }

    /// When a flit that has just won the switch has left its buffer.
    [[nodiscard]] Cycle read(Cycle now) const { return now + grant_; }

    /// Whether crossed() depends on other flits.
    [[nodiscard]] bool in_rounds() const { return in_rounds_; }

    /// Unless in_rounds(), the cycles from winning the switch until crossed().
    [[nodiscard]] unsigned crossing() const { return grant_ + traversal_; }

    /// When it has crossed the switch.
    Cycle crossed(Cycle now, unsigned output) {
        if (!in_rounds_) [[likely]]
            return now + crossing();
        const Cycle finish = join(traversal_round_, read(now) + 1, traversal_) + traversal_ - 1;
        return last_departure_[output] = std::max(finish, last_departure_[output] + 1);
    }

    /// Cycles that an unhindered head spends in the stages.
    static unsigned head_delay(const RouterSpec& spec) {
        const unsigned vc = spec.vc_allocation_delay;
        const unsigned grant = spec.switch_allocation_delay;
        return spec.route_delay + (spec.speculative ? std::max(vc, grant) : vc + grant) +
               spec.traversal_delay;
    }

    /// A bound on the cycles until crossed(): a flit may wait for a round, take one, and then queue for its
    /// output.
    static unsigned longest_crossing(const RouterSpec& spec) {
        const unsigned traversal = spec.traversal_delay;
        return spec.switch_allocation_delay - 1 +
               (spec.staging == Staging::rounds ? 3 * traversal - 2 : traversal);
    }

private:
    /// The start of the round that serves work which turns up at `arrival`. `end` is that of the last round.
    static Cycle join(Cycle& end, Cycle arrival, unsigned length) {
        if (arrival + length > end) end = std::max(arrival, end) + length;
        return end - length;
    }

    unsigned grant_;
    unsigned traversal_;
    unsigned before_vc_allocation_;
    unsigned after_vc_allocation_;
    unsigned route_;
    bool in_rounds_;
    Cycle route_round_ = 0;
    Cycle traversal_round_ = 0;
    Cycle* last_departure_;
};

}  // namespace weft
