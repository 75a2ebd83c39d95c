#include <weft/analysis/zero_load.hpp>

#include <algorithm>

#include <weft/routing/two_legs.hpp>
#include <weft/topology/domains.hpp>

namespace weft {
namespace {

/// Past this, a walk that takes in every waypoint is too slow.
constexpr NodeId most_nodes_with_waypoints = 128;

/// Carries the spread of stalls along all routes.
class StallWalk {
public:
    StallWalk(const RoutedNetwork& network, unsigned flits)
        : network_{network}, stalls_{network.spec(), flits} {
        const Clocks clocks{network.spec(), network.topology()};
        for (const Channel& channel : network.topology().channels) {
            flit_cycles_.push_back(1 / clocks.capacity(channel));
            any_ |= stalls_.after_link({}, channel.latency, flit_cycles_.back()).cycles > 0;
        }
        for (const Terminal& terminal : network.topology().terminals)
            any_ |= stalls_.at_ejection({}, terminal.latency) > 0;
    }

    [[nodiscard]] bool any() const { return any_; }

    double mean(const Routing& routing, const TrafficMatrix& traffic) {
        RouteGraph graph = network_.routes(routing);
        double sum = 0;
        for (NodeId destination = 0; destination < network_.topology().nodes(); ++destination) {
            if (traffic.received()[destination] != 0) sum += sum_for(destination, graph, traffic);
        }
        return sum / traffic.total();
    }

private:
    struct Group {
        Stalls::Lag stall;
        double traffic;
    };

    double sum_for(NodeId destination, RouteGraph& graph, const TrafficMatrix& traffic) {
        const Topology& topology = network_.topology();
        graph.walk_to(destination);
        groups_.resize(std::max(groups_.size(), graph.stops().size()));
        for (const auto& start : graph.starts()) {
            add(start.stop, {stalls_.at_injection(topology.terminals[start.source].latency),
                             start.share * traffic(start.source, destination)});
        }
        double sum = 0;
        for (const RouteGraph::StopId stop : graph.order()) {
            for (const Group& group : groups_[stop]) {
                double delivered = 1;
                for (const auto& step : graph.steps(stop)) {
                    const unsigned latency = topology.channels[step.channel].latency;
                    add(step.next, {stalls_.after_link(group.stall, latency, flit_cycles_[step.channel]),
                                    group.traffic * step.share});
                    delivered -= step.share;
                }
                sum += delivered * group.traffic *
                       stalls_.at_ejection(group.stall, topology.terminals[destination].latency);
            }
            groups_[stop].clear();
        }
        return sum;
    }

    void add(RouteGraph::StopId stop, Group group) {
        if (group.traffic == 0) return;
        const auto same = std::ranges::find(groups_[stop], group.stall, &Group::stall);
        if (same == groups_[stop].end()) {
            groups_[stop].push_back(std::move(group));
        } else {
            same->traffic += group.traffic;
        }
    }

    const RoutedNetwork& network_;
    Stalls stalls_;
    std::vector<double> flit_cycles_;  ///< By channel.
    bool any_ = false;
    std::vector<std::vector<Group>> groups_;  ///< By stop.
};

/// The terms other than stalls. A part with its own clock is counted in the network's cycles.
ZeroLoad without_stalls(const RoutedNetwork& network, const TrafficMatrix& traffic,
                        const std::vector<double>& loads, double flits) {
    const NetworkSpec& spec = network.spec();
    const Topology& topology = network.topology();
    const Clocks clocks{spec, topology};
    bool exact = spec.router.staging == Staging::pipelined ||
                 (spec.router.route_delay <= 1 && spec.router.traversal_delay <= 1);
    const auto period = [&](double hertz) {
        exact &= hertz == spec.clock_hertz;
        return spec.clock_hertz / hertz;
    };
    const auto crossing = [&](double from, double to) {
        return from == to ? 0 : spec.domains.synchronizer * period(to);
    };
    const double total = traffic.total();
    double hops = 0;
    double links = 0;
    for (std::size_t i = 0; i < loads.size(); ++i) {
        const Channel& channel = topology.channels[i];
        const double wire = clocks.of_link(channel);
        const double receiver = clocks.of_router(channel.to.router);
        exact &= clocks.phits(channel) == 1;
        hops += loads[i] / total * period(receiver);
        links += loads[i] / total *
                 ((channel.latency + clocks.phits(channel) - 1) * period(wire) +
                  crossing(clocks.of_router(channel.from.router), wire) + crossing(wire, receiver));
    }
    double terminals = 0;
    double first_period = 0;
    double flit_period = 0;
    for (NodeId node = 0; node < topology.nodes(); ++node) {
        const Terminal& terminal = topology.terminals[node];
        const double own = clocks.of_node(node);
        const double router = clocks.of_router(terminal.injection.router);
        const double sent = traffic.sent()[node] / total;
        terminals += sent * (terminal.latency * period(own) + crossing(own, router));
        terminals +=
            traffic.received()[node] / total * (terminal.latency * period(router) + crossing(router, own));
        first_period += sent * period(router);
        flit_period += sent * period(own);
    }
    LatencyTerms terms = unhindered_terms(spec.router, hops, links, terminals, flits * flit_period);
    terms.first_router *= first_period;
    return {terms, exact};
}

}  // namespace

double mean_flits(const std::vector<PacketShare>& sizes) {
    double mean = 0;
    for (const PacketShare& size : sizes) mean += size.flits * size.share;
    return mean;
}

ZeroLoad zero_load_latency(const RoutedNetwork& network, const TrafficMatrix& traffic,
                           const std::vector<double>& loads, const std::vector<PacketShare>& sizes) {
    ZeroLoad result = without_stalls(network, traffic, loads, mean_flits(sizes));

    const auto* legs = dynamic_cast<const TwoLegRouting*>(&network.routing());
    const bool by_second_leg = legs != nullptr && network.topology().nodes() > most_nodes_with_waypoints;
    for (const PacketShare& size : sizes) {
        StallWalk walk{network, size.flits};
        if (!walk.any()) continue;
        result.terms.stalls +=
            size.share * walk.mean(by_second_leg ? legs->second() : network.routing(), traffic);
        result.exact &= !by_second_leg;
    }
    return result;
}

}  // namespace weft
