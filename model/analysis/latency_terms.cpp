#include <weft/analysis/latency_terms.hpp>

#include <algorithm>

#include <weft/router/stage_timing.hpp>

namespace weft {
namespace {

/// The part of a credit's round trip that passes in the router that spends it.
unsigned in_sender(const RouterSpec& router) {
    return router.switch_allocation_delay + router.traversal_delay + router.credit_delay + 1;
}

}  // namespace

LatencyTerms unhindered_terms(const RouterSpec& router, double hops, double link_cycles,
                              double terminal_cycles, double flits) {
    const double delay = StageTiming::head_delay(router);
    return {.routers = hops * delay,
            .links = link_cycles,
            .serialization = flits,
            .first_router = delay,
            .terminal_links = terminal_cycles};
}

unsigned credit_round_trip(const RouterSpec& router, unsigned link_latency) {
    return 2 * link_latency + in_sender(router) + router.switch_allocation_delay - 1;
}

Stalls::Stalls(const NetworkSpec& spec, unsigned flits)
    : router_{spec.router}, buffer_{spec.buffer}, flits_{flits} {}

Stalls::Lag Stalls::at_injection(unsigned latency) const {
    return for_credits(2 * latency + router_.switch_allocation_delay + 1);
}

Stalls::Lag Stalls::after_link(const Lag& before, unsigned latency, double flit_cycles) const {
    const unsigned head_only =
        StageTiming::head_delay(router_) - router_.switch_allocation_delay - router_.traversal_delay;
    const unsigned round_trip = credit_round_trip(router_, latency);
    const double for_wires = (flits_ - 1) * (flit_cycles - 1) - head_only;
    Lag lag = for_credits(round_trip);
    lag.cycles = std::max({lag.cycles, before.cycles - head_only, for_wires});
    for (const Chain& chain : before.chains) {
        const double saved = chain.per_bufferful - (static_cast<double>(round_trip) - buffer_);
        if (chain.bufferfuls == 1 || saved <= 0 || saved >= chain.cycles) continue;
        lag.chains.push_back({chain.cycles - saved, chain.per_bufferful, chain.bufferfuls - 1});
        lag.cycles = std::max(lag.cycles, chain.cycles - saved);
    }
    return lag;
}

double Stalls::at_ejection(const Lag& before, unsigned latency) const {
    return std::max(before.cycles, for_credits(2 * latency + in_sender(router_)).cycles);
}

Stalls::Lag Stalls::for_credits(unsigned round_trip) const {
    const unsigned bufferfuls = (flits_ - 1) / buffer_;
    if (bufferfuls == 0 || round_trip <= buffer_) return {};
    const double each = round_trip - buffer_;
    return {bufferfuls * each, {{bufferfuls * each, each, bufferfuls}}};
}

LatencyTerms zero_load_terms(const NetworkSpec& spec, unsigned hops, unsigned flits) {
    LatencyTerms terms =
        unhindered_terms(spec.router, hops, hops * spec.link_latency, 2 * spec.terminal_latency, flits);
    const Stalls stalls{spec, flits};
    Stalls::Lag behind = stalls.at_injection(spec.terminal_latency);
    for (unsigned hop = 0; hop < hops; ++hop) behind = stalls.after_link(behind, spec.link_latency);
    terms.stalls = stalls.at_ejection(behind, spec.terminal_latency);
    return terms;
}

}  // namespace weft
