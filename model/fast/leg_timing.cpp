#include <weft/fast/leg_timing.hpp>

#include <cmath>

#include <weft/router/stage_timing.hpp>

namespace weft {

LegTiming LegTimer::injection(NodeId node) const {
    const Terminal& terminal = topology_.terminals[node];
    const End from{timebase(clocks_.of_node(node))};
    return between(from, from.clock, terminal.latency, 1, router(terminal.injection.router));
}

LegTiming LegTimer::channel(const Channel& channel) const {
    return between(router(channel.from.router), timebase(clocks_.of_link(channel)), channel.latency,
                   clocks_.phits(channel), router(channel.to.router));
}

LegTiming LegTimer::ejection(NodeId node) const {
    const Terminal& terminal = topology_.terminals[node];
    const End from = router(terminal.ejection.router);
    return between(from, from.clock, terminal.latency, 1, {timebase(clocks_.of_node(node))});
}

Timebase LegTimer::timebase(double hertz) {
    return {static_cast<Ticks>(std::llround(1e12 / hertz)), 0};
}

LegTimer::End LegTimer::router(RouterId id) const {
    const RouterSpec& stages = spec_.router;
    const unsigned crossing = stages.switch_allocation_delay + stages.traversal_delay;
    return {timebase(clocks_.of_router(id)), crossing, StageTiming::head_delay(stages) - crossing,
            stages.switch_allocation_delay, stages.credit_delay};
}

LegTiming LegTimer::between(const End& from, Timebase wire, unsigned latency, unsigned phits,
                            const End& to) const {
    const LinkTiming link{{from.clock, wire, to.clock, latency, phits, spec_.domains.synchronizer}};
    const Ticks per_flit = std::max({from.clock.period, wire.period * phits, to.clock.period});

    // Between clocks, a credit's round trip depends on where their edges fall.
    const Cycle phases = link.is_plain() ? 1 : 64;
    Cycle loop = 0;
    for (Cycle won = 0; won < phases; ++won) {
        const Cycle arrives =
            LinkTiming{link}.carry(won + from.to_link - LinkTiming::output_register).arrives;
        const Cycle back = link.credit_arrival(arrives + to.to_credit - LinkTiming::output_register);
        loop = std::max(loop, back + from.credit_delay - won);
    }
    const auto flits = static_cast<unsigned>((loop * from.clock.period + per_flit - 1) / per_flit);
    return {link, from.to_link, to.head_stages, per_flit, flits};
}

}  // namespace weft
