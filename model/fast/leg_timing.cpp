#include <weft/fast/leg_timing.hpp>

#include <weft/router/stage_timing.hpp>

namespace weft {
namespace {

/// The cycles that one end of a link adds.
struct End {
    unsigned to_link = 1;      ///< From winning the link to entering it.
    unsigned head_stages = 0;  ///< From a head's arrival to its asking for the next link.
    unsigned to_credit = 1;    ///< From a flit's winning the next link to its credit's entering this one.
    unsigned credit_delay = 0;
};

End router_end(const RouterSpec& router) {
    const unsigned crossing = router.switch_allocation_delay + router.traversal_delay;
    return {crossing, StageTiming::head_delay(router) - crossing, router.switch_allocation_delay,
            router.credit_delay};
}

LegTiming between(const End& from, unsigned latency, const End& to) {
    const unsigned body = from.to_link + latency;
    return {body + to.head_stages, body, body + to.to_credit + latency + from.credit_delay};
}

}  // namespace

LegTiming injection_timing(const NetworkSpec& spec, const Topology& /*topology*/, const Terminal& terminal) {
    return between({}, terminal.latency, router_end(spec.router));
}

LegTiming channel_timing(const NetworkSpec& spec, const Topology& /*topology*/, const Channel& channel) {
    return between(router_end(spec.router), channel.latency, router_end(spec.router));
}

LegTiming ejection_timing(const NetworkSpec& spec, const Topology& /*topology*/, const Terminal& terminal) {
    return between(router_end(spec.router), terminal.latency, {});
}

}  // namespace weft
