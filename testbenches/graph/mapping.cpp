#include "testbenches/graph/mapping.hpp"

#include <weft/core/error.hpp>
#include <weft/topology/domains.hpp>

#include "testbenches/graph/placement_problem.hpp"

namespace weft {
namespace {

double terminal_use(const RoutedNetwork& network, const Application& application,
                    const std::vector<NodeId>& nodes) {
    std::vector<double> sent(nodes.size());
    std::vector<double> received(nodes.size());
    for (const auto& edge : application.edges) {
        sent[edge.from] += edge.amount;
        received[edge.to] += edge.amount;
    }
    const Clocks clocks{network.spec(), network.topology()};
    double use = 0;
    for (std::size_t task = 0; task < nodes.size(); ++task) {
        const double capacity =
            clocks.of_node(nodes[task]) * network.spec().flit_bytes / Application::megabyte;
        use = std::max({use, sent[task] / capacity, received[task] / capacity});
    }
    return use;
}

}  // namespace

Mapping map_tasks(const RoutedNetwork& network, const Application& application, const GraphSpec& spec) {
    const bool has_rates = application.kind == Application::Kind::communication;
    if (!has_rates && spec.capacity != 0)
        throw InputError{"a task graph has no bandwidths; leave out --capacity"};
    PlacementProblem problem{network, application, spec};
    Placement best = anneal(problem, Heeds::cost, spec.effort, network.spec().seed);
    best.excess = 0;
    bool complete = search_placements(problem, Heeds::cost, spec.effort, best);

    // The cheapest placement usually fits.
    best.excess = WireLoads{problem, best.sites}.excess();
    if (best.excess != 0) {
        const Placement other = anneal(problem, Heeds::capacities, spec.effort, network.spec().seed);
        if (other.beats(best)) best = other;
        complete = search_placements(problem, Heeds::capacities, spec.effort, best);
    }

    Mapping mapping;
    for (const unsigned site : best.sites) mapping.nodes.push_back(problem.node(site));
    mapping.cost = problem.cost(best.sites);
    mapping.optimal = complete && problem.has_all_nodes();
    const WireLoads loads{problem, best.sites};
    for (std::size_t wire = 0; wire < loads.by_wire().size(); ++wire) {
        mapping.max_link_load = std::max(mapping.max_link_load, loads.by_wire()[wire]);
        mapping.link_use = std::max(mapping.link_use, loads.by_wire()[wire] / problem.capacities()[wire]);
    }
    if (has_rates) mapping.terminal_use = terminal_use(network, application, mapping.nodes);
    return mapping;
}

}  // namespace weft
