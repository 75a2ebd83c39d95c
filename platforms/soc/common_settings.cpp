#include "platforms/soc/plan.hpp"

#include <weft/core/limits.hpp>

namespace weft {

Settings common_settings(CommonSpec& spec) {
    const auto latency = [](double& seconds) { return field::time(seconds, 1e-12, 1); };
    Field clock = field::frequency(spec.clock_hertz, 1e3, 1e11);
    clock.show = [&spec, show = clock.show] { return spec.clock_hertz == 0 ? "" : show(); };
    return {
        {"type", "", field::text(spec.type, "a device type"), "What it is."},
        {"node", "", field::text(spec.nodes, "a node, a list such as [0, 4-7], or all"),
         "Where it is. Several nodes get a copy each, named NAME0, NAME1 and so on."},
        {"count", "", field::integer(spec.count, 1, limits::devices), "The copies on each of its nodes."},
        {"interleave", "", field::size(spec.interleave),
         "Deals addresses out to a target's copies in stripes of this size, in place of one copy after "
         "another."},
        {"clock", "", clock, "Its own clock; by default the network's."},
        {"priority", "", field::integer(spec.qos.priority, 0, 15),
         "Its priority class. A higher one goes first."},
        {"slack", "", field::time(spec.qos.slack, 1e-9, 1e-2),
         "How long its transactions can wait; by default network.priority_step. The earliest deadline goes "
         "first."},
        {"guarantee", "", field::bandwidth(spec.qos.guarantee, 1e3),
         "It has its priority, or else priority 1, only up to this rate."},
        {"weight", "", field::integer(spec.weight, 1, 100),
         "Its share of a contested link or memory, beside others of weight 1."},
        {"limit", "", field::bandwidth(spec.qos.limit, 1e3), "The most that its interface lets in."},
        {"allowance", "", field::bytes(spec.qos.allowance, 0, 1U << 30U),
         "How far it may run ahead of its limit after a pause."},
        {"require.bandwidth", "", field::bandwidth(spec.require.bandwidth),
         "The least that it must achieve, reads and writes together."},
        {"require.latency_mean", "", latency(spec.require.latency_mean),
         "The most for the mean time from a request to its response."},
        {"require.latency_p50", "", latency(spec.require.latency_p50), "The same for the median."},
        {"require.latency_p99", "", latency(spec.require.latency_p99), "The same for the 99th percentile."},
        {"require.latency_max", "", latency(spec.require.latency_max),
         "The same for the slowest transaction."},
    };
}

}  // namespace weft
