#include <weft/analysis/structure.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

#include <weft/analysis/wires.hpp>
#include <weft/core/random.hpp>
#include <weft/routing/wiring.hpp>

namespace weft {
namespace {

/// Channels that the searches for shortest paths may follow in all.
constexpr std::size_t search_budget = 1U << 25;

struct Reach {
    unsigned hops = 0;
    double paths = 0;  ///< 0 until it is found.
};

std::vector<Reach> reach_from(RouterId start, const Wiring::Links& successors) {
    std::vector<Reach> reach(successors.size());
    reach[start].paths = 1;
    std::vector<RouterId> found{start};
    for (std::size_t next = 0; next < found.size(); ++next) {
        const Reach here = reach[found[next]];
        for (const Wiring::Link& link : successors[found[next]]) {
            Reach& there = reach[link.peer];
            if (there.paths == 0) {
                there.hops = here.hops + 1;
                found.push_back(link.peer);
            }
            if (there.hops == here.hops + 1) there.paths += here.paths;
        }
    }
    return reach;
}

void search_paths(const Topology& topology, Structure& structure) {
    const Wiring wiring{topology};
    const Wiring::Links& successors = wiring.outputs();
    const NodeId nodes = topology.nodes();
    const std::size_t affordable = search_budget / (topology.channels.size() + nodes);
    const auto sources =
        static_cast<NodeId>(topology.symmetric ? 1 : std::min<std::size_t>(affordable, nodes));
    ShortestPaths& paths = structure.paths;
    paths = {.fewest = std::numeric_limits<double>::max(), .sampled = !topology.symmetric && sources < nodes};
    if (topology.symmetric) structure.symmetric = true;

    Random random{1, Random::Purpose::testbench, 0};
    const double pairs = static_cast<double>(sources) * nodes;
    std::vector<unsigned> first_view;
    for (NodeId each = 0; each < sources; ++each) {
        const NodeId source = paths.sampled ? random.below(nodes) : each;
        const RouterId start = topology.terminals[source].injection.router;
        const auto reach = reach_from(start, successors);
        std::vector<unsigned> view{
            static_cast<unsigned>(successors[start].size())};  // then nodes by distance
        for (const Terminal& terminal : topology.terminals) {
            const Reach& end = reach[terminal.ejection.router];
            paths.mean_hops += end.hops / pairs;
            paths.longest = std::max(paths.longest, end.hops);
            paths.mean += end.paths / pairs;
            paths.fewest = std::min(paths.fewest, end.paths);
            paths.most = std::max(paths.most, end.paths);
            view.resize(std::max<std::size_t>(view.size(), end.hops + 2));
            ++view[end.hops + 1];
        }
        if (each == 0) first_view = view;
        if (view != first_view) structure.symmetric = false;
    }
}

}  // namespace

Structure measure_structure(const Topology& topology) {
    Structure structure;
    std::vector<unsigned> inputs(topology.routers.size());
    std::vector<unsigned> outputs(topology.routers.size());
    for (const Wire& wire : wires_of(topology)) {
        double length = 0;
        for (const unsigned drop : wire) {
            length = std::max(length, topology.channels[drop].length);
            ++inputs[topology.channels[drop].to.router];
        }
        ++outputs[topology.channels[wire.front()].from.router];
        ++structure.channels;
        structure.wire_length += length;
        structure.longest_wire = std::max(structure.longest_wire, length);
    }
    structure.least_degree = std::ranges::min(outputs);
    structure.most_degree = std::ranges::max(outputs);
    for (const Terminal& terminal : topology.terminals) {
        ++inputs[terminal.injection.router];
        ++outputs[terminal.ejection.router];
        structure.terminal_wire_length += terminal.injection_length + terminal.ejection_length;
    }
    for (std::size_t router = 0; router < inputs.size(); ++router) {
        structure.radix = std::max({structure.radix, inputs[router], outputs[router]});
        structure.crosspoints += std::uint64_t{inputs[router]} * outputs[router];
    }
    search_paths(topology, structure);
    return structure;
}

RadixChoice best_radix(NodeId nodes, double bandwidth, double hop_cycles, double packet_bytes) {
    const auto latency = [&](unsigned radix) {
        return 2 * hop_cycles * std::log(nodes) / std::log(radix) + 2 * radix * packet_bytes / bandwidth;
    };
    unsigned radix = 2;
    while (radix < nodes && latency(radix + 1) < latency(radix)) ++radix;
    return {radix, latency(radix), bandwidth * hop_cycles * std::log(nodes) / packet_bytes};
}

}  // namespace weft
