#include <weft/analysis/bisection.hpp>

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <numeric>

#include <weft/analysis/division.hpp>

namespace weft {
namespace {

constexpr std::size_t most_searched_vertices = 64;
constexpr long search_steps = 30'000'000;

/// Routers as vertices. The two routers of a node, as in a multistage network, make one.
struct Contraction {
    Hypergraph graph;
    std::vector<Wire> wires;  ///< By net.
    std::vector<Point> positions;
};

Contraction contract(const Topology& topology) {
    boost::disjoint_sets_with_storage<> groups{topology.routers.size()};
    for (const Terminal& terminal : topology.terminals)
        groups.union_set(terminal.injection.router, terminal.ejection.router);
    Contraction result;
    std::vector<unsigned> vertices(topology.routers.size());
    for (RouterId router = 0; router < vertices.size(); ++router) {
        if (groups.find_set(router) != router) continue;
        vertices[router] = static_cast<unsigned>(result.positions.size());
        result.positions.push_back(topology.routers[router].position);
    }
    const auto vertex = [&](Port port) { return vertices[groups.find_set(port.router)]; };
    result.graph.weights.resize(result.positions.size());
    for (const Terminal& terminal : topology.terminals) ++result.graph.weights[vertex(terminal.injection)];
    for (Wire& wire : wires_of(topology)) {
        std::vector<unsigned> net{vertex(topology.channels[wire.front()].from)};
        for (const unsigned drop : wire) {
            const unsigned end = vertex(topology.channels[drop].to);
            if (std::ranges::find(net, end) == net.end()) net.push_back(end);
        }
        if (net.size() == 1) continue;
        result.graph.nets.push_back(std::move(net));
        result.wires.push_back(std::move(wire));
    }
    return result;
}

/// Sweeps across the floor plan, along the routers' numbers, and outward from `seeds` routers.
std::vector<std::vector<unsigned>> starting_orders(const Contraction& contraction, const Bisector& bisector,
                                                   std::size_t seeds) {
    const auto& positions = contraction.positions;
    std::vector<unsigned> by_number(positions.size());
    std::iota(by_number.begin(), by_number.end(), 0);
    std::vector orders(3, by_number);
    std::ranges::stable_sort(orders[0], {}, [&](unsigned vertex) { return positions[vertex].x; });
    std::ranges::stable_sort(orders[1], {}, [&](unsigned vertex) { return positions[vertex].y; });
    for (std::size_t seed = 0; seed < seeds; ++seed)
        orders.push_back(bisector.outward_from(static_cast<unsigned>(seed * positions.size() / seeds)));
    return orders;
}

std::vector<Wire> cut_wires(const Contraction& contraction, const Division& division) {
    std::vector<Wire> cut;
    for (std::size_t net = 0; net < contraction.wires.size(); ++net) {
        const auto& pins = contraction.graph.nets[net];
        const auto is_across = [&](unsigned pin) {
            return division.sides[pin] != division.sides[pins.front()];
        };
        if (std::ranges::any_of(pins, is_across)) cut.push_back(contraction.wires[net]);
    }
    return cut;
}

}  // namespace

Bisection find_bisection(const Topology& topology) {
    const Contraction contraction = contract(topology);
    const Bisector bisector{contraction.graph};
    if (bisector.target() == 0) {
        // A bus is its own bisection.
        Bisection bisection{topology.bisection.value_or(0), true, {}};
        if (bisection.channels != 0) bisection.cuts.push_back(wires_of(topology));
        return bisection;
    }

    const std::size_t vertices = contraction.positions.size();
    const std::size_t seeds =
        topology.bisection ? 0
                           : std::min({vertices, std::size_t{24}, 100'000 / (topology.channels.size() + 1)});
    // Any division cuts at most every channel.
    std::vector<Division> best{{{}, static_cast<int>(contraction.wires.size())}};
    for (const auto& order : starting_orders(contraction, bisector, seeds)) {
        auto division = bisector.improve(order);
        if (!division || division->cut > best.front().cut) continue;
        if (division->cut < best.front().cut) best.clear();
        best.push_back(std::move(*division));
    }
    Bisection bisection;
    if (!topology.bisection) {
        Division searched = best.front();
        bisection.exact = vertices <= most_searched_vertices && bisector.search(searched, search_steps);
        if (searched.cut < best.front().cut) best = {searched};
    }
    bisection.channels = topology.bisection.value_or(best.front().cut);
    for (const Division& division : best) {
        if (!division.sides.empty()) bisection.cuts.push_back(cut_wires(contraction, division));
    }
    return bisection;
}

}  // namespace weft
