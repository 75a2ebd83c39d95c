#include <weft/analysis/worst_case.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include <weft/analysis/assignment.hpp>
#include <weft/analysis/pair_routes.hpp>
#include <weft/analysis/wires.hpp>
#include <weft/core/error.hpp>
#include <weft/routing/two_legs.hpp>
#include <weft/topology/domains.hpp>

namespace weft {
namespace {

constexpr NodeId most_nodes = 1024;
constexpr std::size_t most_uses = 1U << 26;

/// What a pair at full rate takes of one wire's capacity.
struct Entry {
    std::uint16_t source;
    std::uint16_t destination;
    float weight;
};
using Entries = std::vector<Entry>;

std::vector<Entries> entries_by_wire(const RoutedNetwork& network) {
    const Topology& topology = network.topology();
    const Clocks clocks{network.spec(), topology};
    const auto wires = wires_of(topology);
    std::vector<std::pair<std::size_t, double>> wire_and_capacity(topology.channels.size());
    for (std::size_t wire = 0; wire < wires.size(); ++wire) {
        for (const unsigned drop : wires[wire])
            wire_and_capacity[drop] = {wire, clocks.capacity(topology.channels[drop])};
    }
    std::vector<Entries> entries(wires.size());
    PairRoutes routes{network};
    std::size_t uses = 0;
    for (NodeId destination = 0; destination < topology.nodes(); ++destination) {
        routes.walk_to(destination);
        for (NodeId source = 0; source < topology.nodes(); ++source) {
            for (const auto& [channel, share] : routes.uses_from(source)) {
                const auto [wire, capacity] = wire_and_capacity[channel];
                Entries& list = entries[wire];
                if (list.empty() || list.back().source != source || list.back().destination != destination)
                    list.push_back(
                        {static_cast<std::uint16_t>(source), static_cast<std::uint16_t>(destination), 0});
                list.back().weight += static_cast<float>(share / capacity);
                ++uses;
            }
        }
        if (uses / (destination + 1) > most_uses / topology.nodes()) {
            throw InputError{fmt::format(
                "the worst case on {} would follow more than the limit of {} hops; choose a smaller network",
                topology.name, most_uses)};
        }
    }
    return entries;
}

/// Each source has one destination, and each destination one source.
double upper_bound(const Entries& entries, NodeId nodes) {
    std::vector<float> by_source(nodes);
    std::vector<float> by_destination(nodes);
    for (const Entry& entry : entries) {
        by_source[entry.source] = std::max(by_source[entry.source], entry.weight);
        by_destination[entry.destination] = std::max(by_destination[entry.destination], entry.weight);
    }
    return std::min(std::accumulate(by_source.begin(), by_source.end(), 0.0),
                    std::accumulate(by_destination.begin(), by_destination.end(), 0.0));
}

/// The heaviest permutation for one wire, and its weight.
std::pair<std::vector<NodeId>, double> heaviest(const Entries& entries, NodeId nodes) {
    constexpr unsigned absent = ~0U;
    std::vector<unsigned> row_of(nodes, absent);
    std::vector<std::vector<double>> weights;
    for (const Entry& entry : entries) {
        if (row_of[entry.source] == absent) {
            row_of[entry.source] = static_cast<unsigned>(weights.size());
            weights.emplace_back(nodes);
        }
        weights[row_of[entry.source]][entry.destination] = entry.weight;
    }
    const auto columns = heaviest_assignment(weights);
    std::vector<bool> taken(nodes);
    double weight = 0;
    for (std::size_t row = 0; row < columns.size(); ++row) {
        taken[columns[row]] = true;
        weight += weights[row][columns[row]];
    }
    std::vector<NodeId> permutation;
    NodeId spare = 0;
    for (const unsigned row : row_of) {
        while (row == absent && taken[spare]) ++spare;
        permutation.push_back(row == absent ? spare++ : columns[row]);
    }
    return {permutation, weight};
}

/// By way of any node at all, every permutation gives the same loads.
bool spreads_over_all_nodes(const RoutedNetwork& network) {
    const auto* legs = dynamic_cast<const TwoLegRouting*>(&network.routing());
    const NodeId nodes = network.topology().nodes();
    std::vector<NodeId> listed;
    for (NodeId pair = 0; legs != nullptr && listed.empty() && pair < nodes * nodes; ++pair)
        legs->waypoints().list(pair / nodes, pair % nodes, listed);
    return legs != nullptr && listed.empty();
}

}  // namespace

std::vector<NodeId> worst_permutation(const RoutedNetwork& network) {
    const NodeId nodes = network.topology().nodes();
    if (!network.routing().is_oblivious())
        throw InputError{
            "the worst case is defined only for oblivious routing, such as dor, and without faults"};
    if (nodes > most_nodes) {
        throw InputError{fmt::format("the limit for the worst case is {} nodes, and {} has {}", most_nodes,
                                     network.topology().name, nodes)};
    }
    for (NodeId node = 0; node < nodes; ++node) {
        if (!network.serves(node))
            throw InputError{fmt::format("the worst case needs all nodes, and node {} is out", node)};
    }
    std::vector<NodeId> worst(nodes);
    std::iota(worst.begin(), worst.end(), 0);
    if (spreads_over_all_nodes(network)) return worst;

    const auto entries = entries_by_wire(network);
    std::vector<std::pair<double, std::size_t>> bounds;
    for (const Entries& list : entries) bounds.emplace_back(upper_bound(list, nodes), bounds.size());
    std::ranges::sort(bounds, std::greater{});
    double most = 0;
    for (const auto& [bound, wire] : bounds) {
        if (bound <= most * (1 + 1e-6)) break;
        auto [permutation, weight] = heaviest(entries[wire], nodes);
        if (weight <= most) continue;
        most = weight;
        worst = std::move(permutation);
    }
    return worst;
}

}  // namespace weft
