#include <weft/topology/grid.hpp>

#include <fmt/format.h>

#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>
#include <weft/core/text.hpp>

namespace weft {
namespace {

constexpr unsigned most_dimensions = 15;  // two bits each in a routing state

void link_along(Topology& topology, RouterId router, unsigned dimension) {
    const Grid& grid = topology.grid;
    const unsigned size = grid.sizes[dimension];
    auto place = grid.coordinates(router);
    if (size == 1 || (place[dimension] + 1 == size && !grid.wraps)) return;
    place[dimension] = (place[dimension] + 1) % size;
    const Port here{router, grid.port(dimension, false)};
    const Port there{grid.node_at(place), grid.port(dimension, true)};
    topology.channels.push_back({here, there});
    topology.channels.push_back({there, here});
}

Topology make_grid(std::string_view shape, bool wraps) {
    Topology topology;
    topology.usual_routing = "dor";
    topology.grid.wraps = wraps;
    std::uint64_t nodes = 1;
    for (const std::string& text : split(shape, "xX")) {
        const auto size = static_cast<unsigned>(parse_integer(text, 1, limits::nodes));
        topology.grid.sizes.push_back(size);
        topology.diameter += wraps ? size / 2 : size - 1;
        nodes *= size;
        if (nodes > limits::nodes || topology.grid.sizes.size() > most_dimensions) {
            throw InputError{
                fmt::format("the limits are {} nodes and {} dimensions", limits::nodes, most_dimensions)};
        }
    }

    topology.node_grid = topology.grid;
    const unsigned terminal = topology.grid.terminal_port();
    topology.routers.assign(nodes, {terminal + 1, terminal + 1});
    for (RouterId router = 0; router < nodes; ++router) {
        topology.terminals.push_back({{router, terminal}, {router, terminal}});
        for (unsigned dimension = 0; dimension < topology.grid.sizes.size(); ++dimension) {
            link_along(topology, router, dimension);
        }
    }
    return topology;
}

Topology make_row(std::string_view shape, bool wraps) {
    parse_integer(shape, 1, limits::nodes);
    return make_grid(shape, wraps);
}

}  // namespace

std::vector<unsigned> Grid::coordinates(NodeId node) const {
    std::vector<unsigned> result;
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

Topology make_line(std::string_view shape) {
    return make_row(shape, false);
}

Topology make_ring(std::string_view shape) {
    return make_row(shape, true);
}

Topology make_mesh(std::string_view shape) {
    return make_grid(shape, false);
}

Topology make_torus(std::string_view shape) {
    return make_grid(shape, true);
}

}  // namespace weft
