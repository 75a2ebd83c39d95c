#include "testbenches/traffic/injection_process.hpp"

#include <fmt/format.h>

#include <weft/core/error.hpp>

namespace weft {
namespace {

double chance_per_trial(const TrafficSpec& spec, double on_share) {
    constexpr double rounding = 1e-9;
    const double most = on_share * spec.mean_flits();
    const double rate = spec.rate * spec.overload;
    if (rate <= most * (1 + rounding)) return std::min(rate / most, 1.0);
    if (on_share == 1)
        throw InputError{"traffic.overload: a node creates at most one packet a cycle; lower it"};
    throw InputError{
        fmt::format("bursts that fill {:.3g}% of the time carry at most {:.6g} flits per node per cycle, but "
                    "the rate is {:.6g}; "
                    "lower the rate, lengthen the bursts or shorten the gaps",
                    100 * on_share, most, rate)};
}

}  // namespace

InjectionProcess::InjectionProcess(const TrafficSpec& spec)
    : bursts_{bursts_of(spec)}, failures_{chance_per_trial(spec, bursts_ ? bursts_->on_share : 1)} {}

std::optional<InjectionProcess::Bursts> InjectionProcess::bursts_of(const TrafficSpec& spec) {
    if (spec.injection == Injection::bernoulli) {
        if (!spec.burst && !spec.gap) return std::nullopt;
        throw InputError{fmt::format("traffic.{} belongs to bursty injection; add --injection bursty",
                                     spec.burst ? "burst" : "gap")};
    }
    const double burst = spec.burst.value_or(TrafficSpec::default_phase);
    const double gap = spec.gap.value_or(TrafficSpec::default_phase);
    return Bursts{.on_share = burst / (burst + gap),
                  .memory = 1 - 1 / burst - 1 / gap,
                  .rest_of_gap = Geometric{1 / gap},
                  .period = static_cast<Cycle>(std::llround(burst + gap))};
}

double InjectionProcess::Bursts::on_after(Cycle cycles) const {
    return on_share + (1 - on_share) * std::pow(memory, static_cast<double>(cycles));
}

Cycle InjectionProcess::first(Random& random) const {
    const Cycle cycle = failures_(random);
    return bursts_ ? success_in_burst(*bursts_, cycle, bursts_->on_share, random) : cycle;
}

Cycle InjectionProcess::success_in_burst(const Bursts& bursts, Cycle cycle, double chance_on,
                                         Random& random) const {
    while (!random.chance(chance_on)) {
        const Cycle burst_start = cycle + 1 + bursts.rest_of_gap(random);
        const Cycle wait = failures_(random);
        cycle = burst_start + wait;
        chance_on = bursts.on_after(wait);
    }
    return cycle;
}

}  // namespace weft
