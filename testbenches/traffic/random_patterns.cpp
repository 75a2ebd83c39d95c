#include "testbenches/traffic/random_patterns.hpp"

#include <fmt/format.h>

#include <weft/core/error.hpp>

namespace weft {
namespace {

Pattern::Rule any_of(NodeId nodes) {
    return {nodes, [](NodeId, std::uint32_t choice) { return choice; }};
}

NodeId checked(NodeId node, const Topology& topology, std::string_view role) {
    if (node < topology.nodes()) return node;
    throw InputError{fmt::format("node {} is {}, but {} has nodes 0 to {}", node, role, topology.name,
                                 topology.nodes() - 1)};
}

NodeId middle_node(const Topology& topology) {
    const Grid grid = node_grid(topology);
    std::vector<unsigned> place = grid.sizes;
    for (unsigned& coordinate : place) coordinate /= 2;
    return grid.node_at(place);
}

}  // namespace

Pattern make_uniform(const PatternContext& context) {
    return Pattern{any_of(context.topology.nodes())};
}

Pattern make_background(const PatternContext& context) {
    std::vector<bool> excluded(context.topology.nodes());
    for (const NodeId node : context.spec.excluded)
        excluded[checked(node, context.topology, "excluded")] = true;
    std::vector<NodeId> rest;
    for (NodeId node = 0; node < excluded.size(); ++node) {
        if (!excluded[node]) rest.push_back(node);
    }
    if (rest.empty()) throw InputError{"background traffic excludes every node; leave at least one"};
    return Pattern{{static_cast<std::uint32_t>(rest.size()),
                    [rest](NodeId, std::uint32_t choice) { return rest[choice]; }}};
}

Pattern make_hotspot(const PatternContext& context) {
    auto hotspots = context.spec.hotspots;
    if (hotspots.empty()) hotspots.push_back({middle_node(context.topology)});
    const double share = context.spec.hotspot_share.value_or(TrafficSpec::default_hotspot_share);
    const double total = total_weight(hotspots);
    std::vector<Weighted<Pattern::Rule>> rules{{any_of(context.topology.nodes()), 1 - share}};
    for (const auto& hotspot : hotspots) {
        const NodeId node = checked(hotspot.value, context.topology, "a hot spot");
        rules.push_back(
            {{1, [node](NodeId, std::uint32_t) { return node; }}, share * hotspot.weight / total});
    }
    return Pattern{std::move(rules)};
}

Pattern make_diagonal(const PatternContext& context) {
    const NodeId nodes = context.topology.nodes();
    return Pattern{{3, [=](NodeId source, std::uint32_t choice) {
                        return choice == 0 ? (source + 1) % nodes : source;
                    }}};
}

Pattern make_asymmetric(const PatternContext& context) {
    const NodeId half = context.topology.nodes() / 2;
    require_network(context, half > 0, "at least 2 nodes");
    return Pattern{{2, [=](NodeId source, std::uint32_t choice) { return source % half + choice * half; }}};
}

Pattern make_taper64(const PatternContext& context) {
    constexpr NodeId side = 8;
    constexpr NodeId nodes = side * side;
    require_network(context, context.topology.nodes() == nodes, "64 nodes");
    const auto nearby = [](NodeId source, std::uint32_t choice) {
        const NodeId corner = source + nodes - side - 1;
        return (corner + choice / 3 * side + choice % 3) % nodes;
    };
    return Pattern{std::vector<Weighted<Pattern::Rule>>{{any_of(nodes)}, {{3 * 3, nearby}}}};
}

Pattern make_bad_dragon(const PatternContext& context) {
    const NodeId nodes = context.topology.nodes();
    const auto sizes = node_grid(context.topology).sizes;
    const std::uint64_t width = sizes.front();
    const bool has_groups = context.topology.kind == "dragonfly";
    require_network(context, has_groups || width * width <= nodes, "at least k^2 nodes on a grid k wide");
    const auto block = static_cast<NodeId>(has_groups ? width * sizes[1] : 2 * width * width);
    return Pattern{{block, [=](NodeId source, std::uint32_t choice) {
                        return ((source / block + 1) * block + choice) % nodes;
                    }}};
}

Pattern make_badperm_yarc(const PatternContext& context) {
    const NodeId width = node_grid(context.topology).sizes.front();
    require_network(context, context.topology.nodes() / width >= width,
                    "at least k^2 nodes on a grid k wide");
    return Pattern{
        {width, [=](NodeId source, std::uint32_t choice) { return choice * width + source / width; }}};
}

}  // namespace weft
