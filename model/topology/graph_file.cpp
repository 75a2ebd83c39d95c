#include <weft/topology/graph_file.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>
#include <weft/core/text.hpp>
#include <weft/topology/distances.hpp>
#include <weft/topology/families.hpp>
#include <weft/topology/floor_plan.hpp>

namespace weft {
namespace {

template <class Items>
void require_no_gap(const Items& items, std::string_view what) {
    if (items.empty()) throw InputError{fmt::format("it has no {0}; give it at least one {0}", what)};
    unsigned expected = 0;
    for (const auto& [number, item] : items) {
        if (number != expected) {
            throw InputError{fmt::format("it has {0} {1} but no {0} {2}; number them from 0 without gaps",
                                         what, number, expected)};
        }
        ++expected;
    }
}

bool is_two_way(const Graph& graph) {
    std::set<std::pair<RouterId, RouterId>> pairs;
    for (const Graph::Link& link : graph.links) pairs.emplace(link.from, link.to);
    return std::ranges::all_of(pairs, [&](auto pair) { return pairs.contains({pair.second, pair.first}); });
}

/// A router's ports are its nodes, then its links in the graph's order.
Topology topology_of(const Graph& graph) {
    require_no_gap(graph.nodes, "node");
    require_no_gap(graph.routers, "router");
    const auto count = [](const auto& items) { return static_cast<double>(items.size()); };
    Topology topology = blank_topology({count(graph.nodes), count(graph.routers), count(graph.links)});
    auto& routers = topology.routers;
    const Block block = Block::holding(static_cast<unsigned>(routers.size()));
    for (const auto& [id, router] : graph.routers) {
        routers[id].position = router.position.value_or(block.place(id));
        routers[id].clock_hertz = router.clock_hertz;
    }
    for (const auto& [id, node] : graph.nodes) {
        const Port port{node.router, routers[node.router].outputs};
        attach(topology, id, port, port, node.position.value_or(routers[node.router].position));
        topology.terminals[id].latency = node.latency;
        topology.terminals[id].clock_hertz = node.clock_hertz;
    }
    for (const Graph::Link& link : graph.links) {
        Channel& channel =
            connect(topology, {link.from, routers[link.from].outputs}, {link.to, routers[link.to].inputs});
        channel.latency = link.latency;
        channel.width_bytes = link.width_bytes;
        channel.clock_hertz = link.clock_hertz;
    }
    topology.diameter = measure_diameter(topology);
    topology.usual_routing = is_two_way(graph) ? "up-down" : "hop-classes";
    return topology;
}

}  // namespace

void Graph::require_two_routers(RouterId from, RouterId to) {
    if (from == to) throw InputError{fmt::format("router {} is linked to itself; name another router", from)};
}

Topology make_topology(const std::string& name, Graph graph, const NetworkSpec& spec) {
    return at_place(name, [&] {
        const auto add_end = [&](RouterId router, unsigned latency) {
            graph.routers.try_emplace(router);
            if (latency <= limits::link_cycles) return;
            throw InputError{fmt::format("a link of router {} takes {} cycles, and the limit is {}", router,
                                         latency, limits::link_cycles)};
        };
        for (const auto& entry : graph.nodes) add_end(entry.second.router, entry.second.latency);
        for (const Graph::Link& link : graph.links) {
            Graph::require_two_routers(link.from, link.to);
            for (const RouterId end : {link.from, link.to}) add_end(end, link.latency);
        }
        Topology topology = topology_of(graph);
        topology.name = name;
        lay_out(topology, spec);
        return topology;
    });
}

Topology read_topology(std::string_view path) {
    const std::string file{path};
    const std::string name = lower_case(path);
    const bool is_yaml = name.ends_with(".yaml") || name.ends_with(".yml");
    const Graph graph = (is_yaml ? parse_yaml_graph : parse_anynet)(read_text_file(file), file);
    return at_place(file, [&] { return topology_of(graph); });
}

}  // namespace weft
