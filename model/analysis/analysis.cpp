#include <weft/analysis/analysis.hpp>

#include <weft/core/error.hpp>
#include <weft/routing/faults.hpp>

namespace weft {
namespace {

TopologyFigures figures_of(const Topology& topology) {
    return {measure_structure(topology), topology.diameter, find_bisection(topology),
            thompson_layout(topology)};
}

}  // namespace

TopologyFigures analyze_topology(const RoutedNetwork& network) {
    const Topology& whole = network.topology();
    if (!network.spec().has_faults()) return figures_of(whole);

    const Lifetimes lifetimes{whole, network.spec()};
    Topology rest;
    rest.routers = whole.routers;
    std::vector<unsigned> originals;
    for (unsigned channel = 0; channel < whole.channels.size(); ++channel) {
        if (lifetimes.channels[channel] != never) continue;
        rest.channels.push_back(whole.channels[channel]);
        originals.push_back(channel);
    }
    for (NodeId node = 0; node < whole.nodes(); ++node) {
        if (lifetimes.nodes[node] == never) rest.terminals.push_back(whole.terminals[node]);
    }
    if (rest.terminals.empty()) throw InputError{"the faults leave no node in service; take some away"};
    TopologyFigures figures = figures_of(rest);
    figures.diameter = figures.structure.paths.longest;
    for (auto& cut : figures.bisection.cuts) {
        for (Wire& wire : cut) {
            for (unsigned& channel : wire) channel = originals[channel];
        }
    }
    return figures;
}

TrafficFigures analyze_traffic(const RoutedNetwork& network, const TrafficMatrix& traffic,
                               const std::vector<PacketShare>& sizes, const Bisection& bisection,
                               const BandwidthModel& model) {
    if (traffic.total() == 0)
        throw InputError{"no node sends anything to a node in service; choose other traffic"};
    TrafficFigures figures;
    figures.loads = network.loads(traffic);
    figures.throughput = throughput_of(network, traffic, figures.loads);
    figures.zero_load = zero_load_latency(network, traffic, figures.loads, sizes);
    figures.bandwidth =
        effective_bandwidth(network, traffic, figures.loads, bisection, model, mean_flits(sizes));
    return figures;
}

}  // namespace weft
