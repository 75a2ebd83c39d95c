#include "platforms/analyze/report.hpp"

#include <array>

#include <weft/core/error.hpp>
#include <weft/energy/energy.hpp>
#include <weft/routing/bubble_rings.hpp>

#include "platforms/run/cost.hpp"

namespace weft {
namespace {

/// Each node's destination, or nothing if the traffic is no permutation.
std::vector<NodeId> as_permutation(const TrafficMatrix& matrix) {
    const auto nodes = static_cast<NodeId>(matrix.sent().size());
    std::vector<NodeId> destinations;
    for (NodeId source = 0; source < nodes; ++source) {
        NodeId destination = 0;
        while (destination < nodes && matrix(source, destination) != 1) ++destination;
        if (destination == nodes || matrix.sent()[source] != 1 || matrix.received()[destination] != 1)
            return {};
        destinations.push_back(destination);
    }
    return destinations;
}

}  // namespace

AnalysisReport analyze(const RoutedNetwork& network, const RunSpec& run, const AnalysisSpec& spec) {
    const Topology& topology = network.topology();
    const NetworkSpec& settings = network.spec();
    AnalysisReport report;
    std::optional<Workload> workload;
    try {
        require_table_size(topology, "following the routes");
    } catch (const InputError& error) {
        // The figures of the topology are still worth having, unless others were asked for.
        if (!spec.permutation.empty() || names_traffic(run)) throw;
        report.omission = error.what();
    }
    if (report.omission.empty()) workload = workload_of(network, run, spec);

    report.topology = analyze_topology(network);
    if (!topology.stages.empty() && !settings.has_faults()) report.switches = count_permutations(topology);
    const double own_bandwidth =
        2.0 * report.topology.structure.radix * settings.flit_bytes * settings.clock_hertz;
    report.router_bandwidth = spec.router_bandwidth != 0 ? spec.router_bandwidth : own_bandwidth;
    const LatencyTerms one_hop = zero_load_terms(settings, 1, 1);
    report.radix =
        best_radix(topology.nodes(), report.router_bandwidth / settings.clock_hertz,
                   one_hop.routers + one_hop.links, run.traffic.mean_flits() * settings.flit_bytes);
    const Technology technology = technology_of(run.technology);
    const Hardware hardware = hardware_of(run, topology);
    report.area = area_of(hardware, technology);
    report.leakage = leakage_of(hardware, technology);
    if (!workload) return report;

    TrafficFigures figures = analyze_traffic(network, workload->matrix, workload->sizes,
                                             report.topology.bisection, spec.bandwidth);
    // Requests and responses each have their own buffers.
    if (workload->has_rates && !run.platform.devices.empty()) figures.throughput.credits *= 2;
    // Bubbles leave the cycles of dependencies in place, and keep a free slot in each.
    auto& routed = report.routed.emplace(AnalysisReport::Routed{
        std::move(*workload), std::move(figures),
        uses_bubbles(settings, topology) ? DeadlockProof{}
                                         : prove_deadlock_free(topology, network.routing(), settings.vcs)});
    routed.permutation = as_permutation(routed.workload.matrix);
    if (report.switches && !routed.permutation.empty())
        routed.settings = set_switches(topology, routed.permutation);
    return report;
}

std::string_view name_of(BlockingClass blocking) {
    constexpr std::array names{"blocking", "rearrangeable", "strictly non-blocking"};
    return names.at(static_cast<std::size_t>(blocking));
}

}  // namespace weft
