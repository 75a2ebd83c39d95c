#include <fmt/format.h>

#include <weft/analysis/worst_case.hpp>
#include <weft/core/error.hpp>
#include <weft/routing/wiring.hpp>

#include "platforms/analyze/report.hpp"
#include "platforms/map/placed_graph.hpp"
#include "platforms/soc/platform_flows.hpp"
#include "testbenches/traffic/patterns.hpp"

namespace weft {
namespace {

std::vector<NodeId> parse_permutation(const RoutedNetwork& network, const std::string& text) {
    if (lower_case(text) == "worst") return worst_permutation(network);
    const NodeId nodes = network.topology().nodes();
    std::vector<NodeId> destinations;
    std::vector<bool> taken(nodes);
    for (const std::string& word : split(text, ", ")) {
        if (word.empty()) continue;
        const auto node = static_cast<NodeId>(parse_integer(word, 0, nodes - 1));
        if (taken[node]) throw InputError{fmt::format("node {} is named twice; name each node once", node)};
        if (!network.serves(node))
            throw InputError{fmt::format("node {} is out of service; use --traffic", node)};
        taken[node] = true;
        destinations.push_back(node);
    }
    if (destinations.size() != nodes) {
        throw InputError{fmt::format("{} has {} nodes, and {} destinations are given; give one for each",
                                     network.topology().name, nodes, destinations.size())};
    }
    return destinations;
}

TrafficMatrix pattern_matrix(const RoutedNetwork& network, const TrafficSpec& spec) {
    const Pattern pattern = make_pattern(spec, network.topology(), network.spec().seed);
    const NodeId nodes = network.topology().nodes();
    std::vector<NodeId> out_of_service;
    for (NodeId node = 0; node < nodes; ++node) {
        if (!network.serves(node)) out_of_service.push_back(node);
    }
    TrafficMatrix matrix{nodes};
    std::vector<double> row;
    for (NodeId source = 0; source < nodes; ++source) {
        if (!network.serves(source)) continue;
        row.assign(nodes, 0);
        pattern.for_each_destination(source,
                                     [&](NodeId destination, double share) { row[destination] += share; });
        for (const NodeId node : out_of_service) row[node] = 0;
        matrix.add_row(source, row);
    }
    return matrix;
}

void take_graph(const RoutedNetwork& network, const GraphSpec& spec, Workload& workload) {
    const PlacedGraph graph = place_graph(network, spec);
    if (graph.flows.empty())
        throw InputError{spec.file + ": a task graph has no rates to analyse; use weft map or weft run"};
    workload.name = "the flows of " + spec.file;
    workload.has_rates = true;
    workload.matrix = TrafficMatrix{network.topology().nodes()};
    for (const NodeFlow& flow : graph.flows) workload.matrix.add(flow.source, flow.destination, flow.rate);
    workload.node_names.resize(network.topology().nodes());
    for (std::size_t task = 0; task < graph.nodes.size(); ++task)
        workload.node_names[graph.nodes[task]] = graph.application.tasks[task].name;
}

/// Names the nodes after their devices, and takes the flows of those that have set rates, if any do.
void take_devices(const RoutedNetwork& network, const PlatformSpec& platform, Workload& workload) {
    const Plan plan = plan_platform(platform, network.spec());
    const auto flows = platform_flows(plan);
    workload.node_names.resize(network.topology().nodes());
    for (const PlannedDevice& device : plan.devices) {
        if (!network.serves(device.node))
            throw InputError{device.place + ": its node is out of service; move it"};
        std::string& names = workload.node_names[device.node];
        names += (names.empty() ? "" : " ") + device.name;
        if (!device.outline.range && std::ranges::count(flows, device.name, &PlatformFlow::name) == 0)
            workload.left_out.push_back(device.name);
    }
    if (flows.empty()) return;
    workload.name = "the devices' steady flows";
    workload.has_rates = true;
    workload.sizes = {
        {static_cast<unsigned>(flits_of_burst(PacketFormat{}.data_bytes, network.spec().flit_bytes)), 1}};
    workload.matrix = matrix_of(flows, network.topology().nodes());
}

}  // namespace

Workload workload_of(const RoutedNetwork& network, const RunSpec& run, const AnalysisSpec& spec) {
    Workload workload{run.traffic.pattern};
    for (const auto& [flits, weight] : run.traffic.packet_flits)
        workload.sizes.push_back({flits, weight / total_weight(run.traffic.packet_flits)});
    if (!spec.permutation.empty()) {
        if (names_traffic(run))
            throw InputError{"--permutation takes the place of --traffic and --graph; leave one out"};
        workload.name = lower_case(spec.permutation) == "worst" ? "worst permutation" : "given permutation";
        workload.matrix = permutation_matrix(
            at_place("--permutation", [&] { return parse_permutation(network, spec.permutation); }));
    } else if (!run.graph.file.empty()) {
        take_graph(network, run.graph, workload);
    } else {
        if (!run.platform.devices.empty()) take_devices(network, run.platform, workload);
        if (!workload.has_rates) workload.matrix = pattern_matrix(network, run.traffic);
    }
    return workload;
}

bool can_follow_routes(const Topology& topology) {
    try {
        require_table_size(topology, "following the routes");
        return true;
    } catch (const InputError&) {
        return false;
    }
}

bool names_traffic(const RunSpec& run) {
    return lower_case(run.traffic.pattern) != TrafficSpec{}.pattern || !run.graph.file.empty();
}

}  // namespace weft
