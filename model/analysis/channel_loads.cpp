#include <weft/analysis/channel_loads.hpp>

#include <weft/analysis/route_graph.hpp>
#include <weft/core/error.hpp>
#include <weft/routing/fallback.hpp>
#include <weft/routing/two_legs.hpp>

namespace weft {
namespace {

void add_loads(const Topology& topology, const Routing& routing, unsigned vcs, const PairDemand& demand,
               std::vector<double>& loads) {
    const auto changes = routing.changes();
    RouteGraph graph{topology, routing, vcs, {changes.empty() ? 0 : changes.back()}};
    std::vector<double> flows;
    for (NodeId destination = 0; destination < topology.nodes(); ++destination) {
        graph.walk_to(destination);
        flows.assign(graph.stops().size(), 0);
        for (const auto& start : graph.starts())
            flows[start.stop] += start.share * demand(start.source, destination);
        for (const RouteGraph::StopId stop : graph.order()) {
            for (const auto& step : graph.steps(stop)) {
                loads[step.channel] += flows[stop] * step.share;
                flows[step.next] += flows[stop] * step.share;
            }
        }
    }
}

/// What passes between the ends of routes and their waypoints.
struct LegDemand {
    explicit LegDemand(NodeId nodes) : nodes{nodes}, spread(nodes), listed(nodes) {}

    void add(NodeId end, const std::vector<NodeId>& waypoints, double amount) {
        if (waypoints.empty()) {
            spread[end] += amount / nodes;
            return;
        }
        std::vector<double>& row = listed[end];
        row.resize(nodes);
        const double each = amount / static_cast<double>(waypoints.size());
        for (const NodeId waypoint : waypoints) row[waypoint] += each;
    }

    [[nodiscard]] double operator()(NodeId end, NodeId waypoint) const {
        return spread[end] + (listed[end].empty() ? 0 : listed[end][waypoint]);
    }

    NodeId nodes;
    std::vector<double> spread;  ///< By end, to each node alike.
    std::vector<std::vector<double>> listed;
};

/// A diverted packet drops its waypoint, so the legs cannot be walked apart, and time grows as nodes cubed.
void require_few_waypoints(const Topology& topology, const Routing& routing) {
    constexpr NodeId most_nodes = 256;
    const auto* fallback = dynamic_cast<const FallbackRouting*>(&routing);
    if (fallback == nullptr || dynamic_cast<const TwoLegRouting*>(&fallback->main()) == nullptr ||
        topology.nodes() <= most_nodes)
        return;
    throw InputError{"the loads of a routing by waypoints, with faults or recovery, take at most " +
                     std::to_string(most_nodes) + " nodes; choose a smaller network"};
}

}  // namespace

std::vector<double> channel_loads(const Topology& topology, const Routing& routing, unsigned vcs,
                                  const PairDemand& demand) {
    require_few_waypoints(topology, routing);
    std::vector<double> loads(topology.channels.size());
    const auto* legs = dynamic_cast<const TwoLegRouting*>(&routing);
    if (legs == nullptr || !legs->is_oblivious()) {
        // In an idle network UGAL goes directly.
        add_loads(topology, legs == nullptr ? routing : legs->second(), vcs, demand, loads);
        return loads;
    }

    LegDemand outward{topology.nodes()};
    LegDemand onward{topology.nodes()};
    std::vector<NodeId> waypoints;
    for (NodeId source = 0; source < topology.nodes(); ++source) {
        for (NodeId destination = 0; destination < topology.nodes(); ++destination) {
            const double amount = demand(source, destination);
            if (amount == 0) continue;
            waypoints.clear();
            legs->waypoints().list(source, destination, waypoints);
            outward.add(source, waypoints, amount);
            onward.add(destination, waypoints, amount);
        }
    }
    add_loads(topology, legs->first(), vcs, std::cref(outward), loads);
    add_loads(
        topology, legs->second(), vcs, [&](NodeId waypoint, NodeId end) { return onward(end, waypoint); },
        loads);
    return loads;
}

}  // namespace weft
