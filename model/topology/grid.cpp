#include <weft/topology/grid.hpp>

#include <algorithm>

#include <weft/core/limits.hpp>
#include <weft/core/text.hpp>
#include <weft/topology/builder.hpp>
#include <weft/topology/families.hpp>
#include <weft/topology/floor_plan.hpp>

namespace weft {
namespace {

unsigned links_in_row(unsigned size, bool wraps) {
    return wraps && size > 1 ? size : size - 1;
}

void link_along(Topology& topology, RouterId router, unsigned dimension) {
    const Grid& grid = topology.grid;
    const unsigned size = grid.sizes[dimension];
    auto place = grid.coordinates(router);
    if (place[dimension] >= links_in_row(size, grid.wraps)) return;
    place[dimension] = (place[dimension] + 1) % size;
    join(topology, {router, grid.port(dimension, false)}, {grid.node_at(place), grid.port(dimension, true)});
}

/// The cut across the longest dimension is the least, where it makes two halves.
std::optional<unsigned> bisection_of(const Grid& grid, unsigned routers, unsigned concentration) {
    const unsigned longest = std::ranges::max(grid.sizes);
    const bool one_row = longest == routers && routers > 1 && concentration == 1;
    if (longest % 2 != 0 && !one_row) return std::nullopt;
    return routers / longest * (grid.wraps ? 4 : 2);
}

/// A node on each router, at `place(router)`.
template <class Place>
Topology direct(const Grid& grid, Place place) {
    Topology topology = grid_of_routers(grid, 1);
    topology.node_grid = grid;
    for (RouterId router = 0; router < topology.nodes(); ++router) {
        const Port port{router, grid.terminal_port()};
        topology.routers[router].position = place(router);
        attach(topology, router, port, port, place(router));
    }
    return topology;
}

Topology flat(const Grid& grid) {
    return direct(grid, [&](RouterId router) { return flattened(grid.sizes, grid.coordinates(router)); });
}

}  // namespace

std::vector<unsigned> Grid::coordinates(NodeId node) const {
    std::vector<unsigned> result;
    result.reserve(sizes.size());
    for (const unsigned size : sizes) {
        result.push_back(node % size);
        node /= size;
    }
    return result;
}

NodeId Grid::node_at(const std::vector<unsigned>& coordinates) const {
    NodeId node = 0;
    for (std::size_t dimension = sizes.size(); dimension-- > 0;) {
        node = node * sizes[dimension] + coordinates[dimension];
    }
    return node;
}

Topology grid_of_routers(const Grid& grid, unsigned concentration) {
    Census census{product(grid.sizes) * concentration, product(grid.sizes), 0};
    for (const unsigned size : grid.sizes) {
        census.channels += 2 * census.routers / size * links_in_row(size, grid.wraps);
    }
    Topology topology = blank_topology(census);
    const auto routers = static_cast<RouterId>(topology.routers.size());
    topology.grid = grid;
    topology.usual_routing = "dor";
    topology.bisection = bisection_of(grid, routers, concentration);
    topology.symmetric = grid.wraps || std::ranges::max(grid.sizes) <= 2;
    for (const unsigned size : grid.sizes) topology.diameter += grid.wraps ? size / 2 : size - 1;
    for (RouterId router = 0; router < routers; ++router) {
        for (unsigned dimension = 0; dimension < grid.sizes.size(); ++dimension) {
            link_along(topology, router, dimension);
        }
    }
    return topology;
}

Topology make_line(std::string_view shape) {
    return flat({parse_numbers(shape, "N")});
}

Topology make_ring(std::string_view shape) {
    const auto sizes = parse_numbers(shape, "N");
    return direct({sizes, true}, [&](RouterId router) { return on_loop(router, sizes[0]); });
}

Topology make_mesh(std::string_view shape) {
    return flat({parse_sizes(shape)});
}

Topology make_torus(std::string_view shape) {
    return flat({parse_sizes(shape), true});
}

Topology make_folded_torus(std::string_view shape) {
    const Grid grid{parse_sizes(shape), true};
    // A ring goes out over the even places and comes back over the odd ones.
    return direct(grid, [&](RouterId router) {
        auto place = grid.coordinates(router);
        for (std::size_t dimension = 0; dimension < place.size(); ++dimension) {
            const unsigned out = 2 * place[dimension];
            place[dimension] = std::min(out, 2 * grid.sizes[dimension] - 1 - out);
        }
        return flattened(grid.sizes, place);
    });
}

Topology make_hypercube(std::string_view shape) {
    const std::vector<unsigned> sizes(parse_integer(shape, 1, limits::dimensions), 2);
    Topology topology = flat({.sizes = sizes, .one_port = true});
    topology.node_grid = {{topology.nodes()}};  // tornado would move nothing along rows of two
    return topology;
}

}  // namespace weft
