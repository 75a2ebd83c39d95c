#include "platforms/explore/prune.hpp"

#include <fmt/format.h>

#include <weft/core/error.hpp>
#include <weft/fast/scope.hpp>
#include <weft/routing/bubble_rings.hpp>

#include "platforms/analyze/report.hpp"
#include "platforms/run/cost.hpp"
#include "platforms/soc/platform_flows.hpp"

namespace weft {
namespace {

/// The least that the devices can send and still meet their requirements. Others may be starved.
TrafficMatrix required_traffic(Plan plan, NodeId nodes) {
    for (PlannedDevice& device : plan.devices) {
        std::vector<Demand>& demands = device.outline.demands;
        if (demands.size() != 1 || device.outline.lifetime != Lifetime::endless) demands.clear();
        for (Demand& demand : demands) {
            // Only stripes spread a flow evenly over a target's copies.
            const Plan::Group& targets = plan.group(demand.target);
            const bool is_even = targets.count == 1 || plan.devices[targets.first].common.interleave != 0;
            const double required = is_even ? device.common.require.bandwidth : 0;
            const double reads = std::max(0.0, required - demand.write_bytes_per_second);
            demand.write_bytes_per_second = std::max(0.0, required - demand.read_bytes_per_second);
            demand.read_bytes_per_second = reads;
        }
    }
    return matrix_of(platform_flows(plan), nodes);
}

/// The share of its capacity that the fullest link is offered, or 0 where that is not known.
double fullest_link(const RoutedNetwork& network, const RunSpec& spec) {
    const auto fullest = [&](const TrafficMatrix& traffic) {
        if (traffic.total() == 0) return 0.0;
        const Throughput carried = throughput_of(network, traffic, network.loads(traffic));
        // An adaptive routing may find a way round a channel, but not round a node's own link.
        return 1 / (network.routing().is_oblivious() ? std::min(carried.ideal, carried.terminals)
                                                     : carried.terminals);
    };
    if (!spec.platform.devices.empty())
        return fullest(
            required_traffic(plan_platform(spec.platform, spec.network), network.topology().nodes()));
    const bool is_pattern = spec.graph.file.empty() && spec.trace.file.empty() && !spec.periods &&
                            spec.noxim.traffic == noxim::Traffic::none;
    return is_pattern
               ? spec.traffic.rate * spec.traffic.overload * fullest(workload_of(network, spec, {}).matrix)
               : 0;
}

std::string hazard_in(const RoutedNetwork& network, const NetworkSpec& spec) {
    // Bubbles and routers without buffers avoid deadlock by other means than their routes.
    const bool needs_no_cycle =
        is_buffered(spec.flow.control) && spec.flow.planes.empty() && !uses_bubbles(spec, network.topology());
    if (!needs_no_cycle || spec.allow_deadlock || spec.recovery) return {};
    const DeadlockProof proof = prove_deadlock_free(network.topology(), network.routing(), spec.vcs);
    if (proof.is_free()) return {};
    return fmt::format("its routing can deadlock, in a cycle through link {}", proof.cycle.front().name);
}

bool suits_fast_level(const RoutedNetwork& network, const RunSpec& spec) {
    NetworkSpec fast = spec.network;
    fast.timing = Timing::fast;
    try {
        require_fast_scope(fast, network.topology(), network.routing());
        if (!spec.platform.devices.empty()) plan_platform(spec.platform, fast);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace

Inspection inspect(const RunSpec& spec, double margin) {
    refuse_idle_settings(spec);
    const RoutedNetwork network{spec.network};
    Inspection found{area_of(spec).mm2(), {}, {}, suits_fast_level(network, spec)};
    if (!can_follow_routes(network.topology())) return found;
    found.hazard = hazard_in(network, spec.network);
    // The analysis sees a network once all faults have begun, and a run may end before that.
    const bool is_known = is_analysable(spec.network) && network.routing().changes().empty();
    const double load = is_known ? fullest_link(network, spec) : 0;
    if (load > 1 + margin) found.overload = fmt::format("a link would be {:.0f}% full", 100 * load);
    return found;
}

}  // namespace weft
