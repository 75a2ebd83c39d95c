#pragma once

#include <optional>

#include <weft/core/random.hpp>

#include "testbenches/traffic/traffic_spec.hpp"

namespace weft {

/// The cycles in which a node creates packets. Each cycle is a trial; with bursts, a success counts only
/// while a two-state Markov chain is on. The cycles between successes are skipped, never visited.
class InjectionProcess {
public:
    /// Throws InputError.
    explicit InjectionProcess(const TrafficSpec& spec);

    Cycle first(Random& random) const;

    Cycle after(Cycle previous, Random& random) const {
        const Cycle wait = 1 + failures_(random);
        if (!bursts_) return previous + wait;
        return success_in_burst(*bursts_, previous + wait, bursts_->on_after(wait), random);
    }

    /// The cycles over which the load evens out: a mean burst and gap, or 1.
    [[nodiscard]] Cycle time_scale() const { return bursts_ ? bursts_->period : 1; }

private:
    struct Bursts {
        double on_share;
        double memory;  ///< The correlation between the states of adjacent cycles.
        Geometric rest_of_gap;
        Cycle period;

        /// The chance of being on, `cycles` after having been on.
        [[nodiscard]] double on_after(Cycle cycles) const;
    };

    static std::optional<Bursts> bursts_of(const TrafficSpec& spec);

    /// The first success that counts, from one in `cycle`, in which the chain is on with `chance_on`.
    Cycle success_in_burst(const Bursts& bursts, Cycle cycle, double chance_on, Random& random) const;

    std::optional<Bursts> bursts_;
    Geometric failures_;
};

}  // namespace weft
