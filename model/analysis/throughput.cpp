#include <weft/analysis/throughput.hpp>

#include <limits>
#include <numeric>

#include <weft/analysis/latency_terms.hpp>
#include <weft/topology/domains.hpp>

namespace weft {
namespace {

constexpr double unlimited = std::numeric_limits<double>::infinity();

double headroom(double capacity, double load) {
    return load > 0 ? capacity / load : unlimited;
}

double load_on(const Wire& wire, const std::vector<double>& loads) {
    double load = 0;
    for (const unsigned drop : wire) load += loads[drop];
    return load;
}

/// The multiple of `flits`, by node, at which the first node's link is full.
double terminal_headroom(const RoutedNetwork& network, const std::vector<double>& flits) {
    const Clocks clocks{network.spec(), network.topology()};
    double least = unlimited;
    for (NodeId node = 0; node < flits.size(); ++node) {
        const double router = clocks.of_router(network.topology().terminals[node].injection.router);
        least = std::min(least, headroom(std::min(clocks.of_node(node), router) / network.spec().clock_hertz,
                                         flits[node]));
    }
    return least;
}

}  // namespace

Throughput throughput_of(const RoutedNetwork& network, const TrafficMatrix& traffic,
                         const std::vector<double>& loads) {
    const NetworkSpec& spec = network.spec();
    const auto& channels = network.topology().channels;
    const Clocks clocks{spec, network.topology()};
    Throughput result{.hops = std::accumulate(loads.begin(), loads.end(), 0.0) / traffic.total(),
                      .ideal = unlimited,
                      .credits = unlimited,
                      .terminals = std::min(terminal_headroom(network, traffic.sent()),
                                            terminal_headroom(network, traffic.received()))};
    for (const Wire& wire : wires_of(network.topology())) {
        const double load = load_on(wire, loads);
        result.max_channel_load = std::max(result.max_channel_load, load);
        const double ideal = headroom(clocks.capacity(channels[wire.front()]), load);
        if (ideal < result.ideal * (1 - 1e-9)) result.tightest = wire.front();
        result.ideal = std::min(result.ideal, ideal);
    }
    for (std::size_t i = 0; i < channels.size(); ++i) {
        const double fastest =
            std::max({clocks.of_link(channels[i]), clocks.of_router(channels[i].from.router),
                      clocks.of_router(channels[i].to.router)});
        const double round_trip =
            credit_round_trip(spec.router, channels[i].latency) * spec.clock_hertz / fastest;
        result.credits = std::min(result.credits, headroom(spec.vcs * spec.buffer / round_trip, loads[i]));
    }
    return result;
}

EffectiveBandwidth effective_bandwidth(const RoutedNetwork& network, const TrafficMatrix& traffic,
                                       const std::vector<double>& loads, const Bisection& bisection,
                                       const BandwidthModel& model, double packet_flits) {
    const double total = traffic.total();
    const auto terminal_limit = [&](const std::vector<double>& flits, double overhead) {
        const double by_overhead = headroom(packet_flits, overhead * std::ranges::max(flits));
        return total * std::min(terminal_headroom(network, flits), by_overhead);
    };
    EffectiveBandwidth result{
        .injection = terminal_limit(traffic.sent(), model.send_overhead),
        .network = unlimited,
        .reception = terminal_limit(traffic.received(), model.receive_overhead),
        .reception_factor = total / network.topology().nodes() / std::ranges::max(traffic.received())};
    const Clocks clocks{network.spec(), network.topology()};
    for (const auto& cut : bisection.cuts) {
        double capacity = 0;
        double crossing = 0;
        for (const Wire& wire : cut) {
            capacity += clocks.capacity(network.topology().channels[wire.front()]);
            crossing += load_on(wire, loads) / total;
        }
        const double limit = headroom(model.efficiency * capacity, crossing);
        if (limit >= result.network) continue;
        result.network = limit;
        result.crossing_share = crossing;
    }
    return result;
}

}  // namespace weft
