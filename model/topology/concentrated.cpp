#include <algorithm>

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>
#include <weft/topology/builder.hpp>
#include <weft/topology/distances.hpp>
#include <weft/topology/families.hpp>
#include <weft/topology/floor_plan.hpp>
#include <weft/topology/grid.hpp>

namespace weft {
namespace {

/// Routers on a grid, each with several nodes.
struct Clusters {
    Grid routers;
    unsigned concentration;
};

Clusters parse_clusters(std::string_view shape) {
    const auto parts = split(shape, ",");
    if (parts.size() != 2) throw InputError{"write its size as the routers, then the nodes on each: 4x4,4"};
    return {{parse_sizes(parts[0])}, parse_numbers(parts[1], "C")[0]};
}

/// Nodes count row by row over the whole chip, and each block of them shares the router in its middle.
void attach_blocks(Topology& topology, const Clusters& clusters, unsigned first_port) {
    const Block block = Block::exactly(clusters.concentration);
    Grid routers = clusters.routers;
    routers.sizes.resize(std::max<std::size_t>(routers.sizes.size(), 2), 1);
    Grid& nodes = topology.node_grid = routers;
    nodes.sizes[0] *= block.columns;
    nodes.sizes[1] *= block.rows;
    for (NodeId node = 0; node < topology.nodes(); ++node) {
        auto place = nodes.coordinates(node);
        const unsigned index = place[1] % block.rows * block.columns + place[0] % block.columns;
        place[0] /= block.columns;
        place[1] /= block.rows;
        const Port port{routers.node_at(place), first_port + index};
        const Point corner = flattened(routers.sizes, place) * block.extent();
        topology.routers[port.router].position = corner + block.middle();
        attach(topology, node, port, port, corner + block.place(index));
    }
    if (nodes.sizes.back() == 1) nodes.sizes.pop_back();
}

/// The cut across the shortest dimension is the least, where it makes two halves.
std::optional<unsigned> flatfly_bisection(const Clusters& clusters, unsigned routers) {
    unsigned shortest = routers;
    for (const unsigned size : clusters.routers.sizes)
        shortest = size > 1 ? std::min(shortest, size) : shortest;
    const bool one_row = shortest == routers && routers > 1 && clusters.concentration == 1;
    if (shortest % 2 != 0 && !one_row) return std::nullopt;
    return routers / shortest * 2 * (shortest / 2) * ((shortest + 1) / 2);
}

/// Links each router to all others in its rows.
Topology flatfly_of(const Clusters& clusters) {
    const Grid& grid = clusters.routers;
    Census census{product(grid.sizes) * clusters.concentration, product(grid.sizes), 0};
    for (const unsigned size : grid.sizes) census.channels += census.routers * (size - 1);
    Topology topology = blank_topology(census);
    const auto routers = static_cast<RouterId>(topology.routers.size());
    attach_blocks(topology, clusters, 0);
    unsigned first_port = clusters.concentration;
    unsigned stride = 1;
    for (const unsigned size : grid.sizes) {
        for (RouterId router = 0; router < routers; ++router) {
            const unsigned own = router / stride % size;
            for (unsigned other = own + 1; other < size; ++other) {
                join(topology, {router, first_port + among_others(other, own)},
                     {router + (other - own) * stride, first_port + own});
            }
        }
        first_port += size - 1;
        stride *= size;
        topology.diameter += size > 1 ? 1 : 0;
    }
    topology.parameters = grid.sizes;
    topology.bisection = flatfly_bisection(clusters, routers);
    topology.symmetric = true;
    return topology;
}

}  // namespace

Topology make_cmesh(std::string_view shape) {
    const Clusters clusters = parse_clusters(shape);
    Topology topology = grid_of_routers(clusters.routers, clusters.concentration);
    attach_blocks(topology, clusters, clusters.routers.terminal_port());
    return topology;
}

Topology make_express_cmesh(std::string_view shape) {
    Topology topology = make_cmesh(shape);
    const Grid& grid = topology.grid;
    if (grid.sizes.size() != 2 || grid.sizes[0] % 2 != 0 || grid.sizes[1] % 2 != 0) {
        throw InputError{"express links span half an edge, so it needs two even sizes, as in 4x4,4"};
    }
    // The ports that would face off the chip carry the express links.
    for (unsigned along = 0; along < 2; ++along) {
        const unsigned across = 1 - along;
        const unsigned half = grid.sizes[along] / 2;
        for (const unsigned edge : {0U, grid.sizes[across] - 1}) {
            const auto outward = [&](unsigned step) {
                std::vector<unsigned> place(2, edge);
                place[along] = step;
                return Port{grid.node_at(place), grid.port(across, edge == 0)};
            };
            for (unsigned step = 0; step < half; ++step) join(topology, outward(step), outward(step + half));
        }
    }
    topology.diameter = measure_diameter(topology);
    topology.bisection.reset();
    return topology;
}

Topology make_flatfly(std::string_view shape) {
    return flatfly_of(parse_clusters(shape));
}

Topology make_mecs(std::string_view shape) {
    const Clusters clusters = parse_clusters(shape);
    const auto& sizes = clusters.routers.sizes;
    Topology topology = flatfly_of(clusters);
    const auto routers = static_cast<RouterId>(topology.routers.size());
    for (RouterId router = 0; router < routers; ++router) {
        auto& drivers = topology.routers[router].drivers;
        const auto add_channel = [&](unsigned drops) {
            drivers.insert(drivers.end(), drops, static_cast<unsigned>(drivers.size()));
        };
        for (unsigned node = 0; node < clusters.concentration; ++node) add_channel(1);
        const auto place = clusters.routers.coordinates(router);
        for (std::size_t dimension = 0; dimension < sizes.size(); ++dimension) {
            add_channel(place[dimension]);
            add_channel(sizes[dimension] - 1 - place[dimension]);
        }
    }
    // Each router has one channel that crosses the middle of its row, however many drops lie beyond.
    const bool has_middle = std::ranges::any_of(sizes, [](unsigned size) { return size % 2 == 0; });
    topology.bisection = has_middle ? std::optional{routers} : std::nullopt;
    topology.symmetric = std::ranges::max(sizes) <= 2;
    return topology;
}

Topology make_full(std::string_view shape) {
    Topology topology = flatfly_of({{parse_numbers(shape, "N")}, 1});
    const Block block = Block::holding(topology.nodes());
    for (NodeId node = 0; node < topology.nodes(); ++node) {
        topology.routers[node].position = topology.terminals[node].position = block.place(node);
    }
    return topology;
}

}  // namespace weft
