#include "testbenches/graph/placement_problem.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <map>

#include <weft/analysis/wires.hpp>
#include <weft/core/error.hpp>
#include <weft/topology/domains.hpp>

namespace weft {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

NodeId middle_of(const Topology& topology, const std::vector<NodeId>& nodes) {
    Point middle;
    for (const NodeId node : nodes) {
        middle.x += topology.terminals[node].position.x / static_cast<double>(nodes.size());
        middle.y += topology.terminals[node].position.y / static_cast<double>(nodes.size());
    }
    return std::ranges::min(nodes, {}, [&](NodeId node) {
        return std::hypot(topology.terminals[node].position.x - middle.x,
                          topology.terminals[node].position.y - middle.y);
    });
}

}  // namespace

PlacementProblem::PlacementProblem(const RoutedNetwork& network, const Application& application,
                                   const GraphSpec& spec)
    : routes_{network}, partners_(application.tasks.size()), to_itself_(application.tasks.size()) {
    std::map<std::pair<unsigned, unsigned>, Partner> pairs;
    for (const auto& [from, to, amount] : application.edges) {
        if (from == to) to_itself_[from] += amount;
        if (from == to || amount == 0) continue;
        pairs.try_emplace({from, to}, Partner{to, 0, 0}).first->second.sent += amount;
        pairs.try_emplace({to, from}, Partner{from, 0, 0}).first->second.received += amount;
    }
    for (const auto& [pair, partner] : pairs) partners_[pair.first].push_back(partner);
    choose_sites(network, tasks());
    measure_hops();
    uses_.resize(sites());

    const Topology& topology = network.topology();
    const Clocks clocks{network.spec(), topology};
    wire_of_.resize(topology.channels.size());
    for (const Wire& wire : wires_of(topology)) {
        for (const unsigned drop : wire) wire_of_[drop] = static_cast<unsigned>(capacities_.size());
        const double own = clocks.capacity(topology.channels[wire.front()]) * network.spec().flit_bytes *
                           network.spec().clock_hertz;
        const double allowed = spec.capacity != 0 ? std::min(own, spec.capacity) : own;
        capacities_.push_back(application.kind == Application::Kind::communication
                                  ? allowed / Application::megabyte
                                  : infinity);
    }
}

/// In a network with far more nodes than tasks, only those around its middle.
void PlacementProblem::choose_sites(const RoutedNetwork& network, unsigned tasks) {
    constexpr std::size_t most_stops = 1U << 26;
    const Topology& topology = network.topology();
    for (NodeId node = 0; node < topology.nodes(); ++node) {
        if (network.serves(node)) nodes_.push_back(node);
    }
    if (tasks > nodes_.size()) {
        throw InputError{
            fmt::format("the graph has {} tasks, but {} has {} nodes in service; choose a larger --topology",
                        tasks, topology.name, nodes_.size())};
    }
    const std::size_t wanted = std::min<std::size_t>(nodes_.size(), std::max(256U, 2 * tasks));
    routes_.walk_to(middle_of(topology, nodes_));
    if (routes_.stops() * wanted > most_stops) {
        throw InputError{
            fmt::format("{} has too many routes to place tasks by; choose a smaller network, or {} routing",
                        topology.name, topology.usual_routing)};
    }
    has_all_nodes_ = wanted == nodes_.size();
    if (has_all_nodes_) return;
    std::vector<std::pair<double, NodeId>> by_distance;
    for (const NodeId node : nodes_) by_distance.emplace_back(routes_.mean_hops_from(node), node);
    std::ranges::sort(by_distance);
    nodes_.resize(wanted);
    for (std::size_t site = 0; site < wanted; ++site) nodes_[site] = by_distance[site].second;
}

void PlacementProblem::measure_hops() {
    const std::size_t count = sites();
    hops_.resize(count * count);
    least_hops_ = count == 1 ? 0 : infinity;
    for (std::size_t to = 0; to < count; ++to) {
        routes_.walk_to(nodes_[to]);
        for (std::size_t from = 0; from < count; ++from) {
            const double hops = routes_.mean_hops_from(nodes_[from]);
            hops_[from * count + to][0] = hops_[to * count + from][1] = hops;
            mean_hops_ += hops / static_cast<double>(hops_.size());
            if (from != to) least_hops_ = std::min(least_hops_, hops);
        }
    }
}

double PlacementProblem::cost(const Sites& sites) const {
    double sum = 0;
    for (unsigned task = 0; task < tasks(); ++task) {
        sum += to_itself_[task] * hops(sites[task], sites[task]);
        for (const Partner& partner : partners_[task])
            sum += partner.sent * hops(sites[task], sites[partner.task]);
    }
    return sum;
}

const std::vector<PlacementProblem::WireUse>& PlacementProblem::route(unsigned from, unsigned to) {
    auto& by_source = uses_[to];
    if (by_source.empty()) {
        routes_.walk_to(nodes_[to]);
        for (const NodeId source : nodes_) {
            auto& uses = by_source.emplace_back();
            for (const auto& [channel, share] : routes_.uses_from(source))
                uses.push_back({wire_of_[channel], static_cast<float>(share)});
        }
    }
    return by_source[from];
}

WireLoads::WireLoads(PlacementProblem& problem, const PlacementProblem::Sites& sites) : WireLoads{problem} {
    for (unsigned task = 0; task < problem.tasks(); ++task) {
        add(sites[task], sites[task], problem.to_itself(task));
        for (const auto& partner : problem.partners(task))
            add(sites[task], sites[partner.task], partner.sent);
    }
}

void WireLoads::add(unsigned from, unsigned to, double amount) {
    if (amount == 0) return;
    for (const auto& [wire, share] : problem_.route(from, to)) {
        // The margin keeps rounding from overloading a wire that is just full.
        const double capacity = problem_.capacities()[wire] * (1 + 1e-6);
        const double before = std::max(0.0, loads_[wire] - capacity);
        const double after = std::max(0.0, (loads_[wire] += amount * share) - capacity);
        excess_ += after - before;
        overloaded_ += (after > 0 ? 1 : 0) - (before > 0 ? 1 : 0);
    }
}

}  // namespace weft
