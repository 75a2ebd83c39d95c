#include <weft/routing/packed_grid.hpp>

#include <fmt/format.h>

#include <algorithm>

#include <weft/core/error.hpp>

namespace weft {

PackedGrid::PackedGrid(const Topology& topology, std::string_view routing)
    : wraps_{topology.grid.wraps}, places_(topology.routers.size()) {
    const Grid& grid = topology.grid;
    require_grid(topology, routing);
    unsigned shift = 0;
    for (const unsigned size : grid.sizes) {
        const auto width = static_cast<unsigned>(std::bit_width(size - 1));
        const auto dimension = static_cast<unsigned>(axes_.size());
        axes_.push_back({((1U << width) - 1) << shift,
                         shift,
                         dimension,
                         size,
                         {grid.port(dimension, false), grid.port(dimension, true)}});
        std::fill_n(axis_of_bit_.begin() + shift, width, axes_.back());
        shift += width;
    }
    axis_of_bit_[arrived].dimension = static_cast<unsigned>(axes_.size());
    for (RouterId router = 0; router < places_.size(); ++router) {
        const auto coordinates = grid.coordinates(router);
        for (const Axis& axis : axes_) places_[router] |= coordinates[axis.dimension] << axis.shift;
    }
    for (const Terminal& terminal : topology.terminals) {
        exits_.push_back({places_[terminal.ejection.router], terminal.ejection.index});
    }
}

Mask PackedGrid::nearer(Place here, Place there) const {
    Mask directions = 0;
    for (const Axis& axis : axes_) {
        const unsigned from = axis.of(here);
        const unsigned to = axis.of(there);
        const unsigned upward = to >= from ? to - from : to + axis.size - from;
        const bool up = wraps_ ? 2 * upward <= axis.size && from != to : to > from;
        const bool down = wraps_ ? 2 * upward >= axis.size : to < from;
        directions |= (static_cast<Mask>(up) | static_cast<Mask>(down) << 1U) << (2 * axis.dimension);
    }
    return directions;
}

void require_grid(const Topology& topology, std::string_view routing) {
    if (topology.grid.sizes.empty()) {
        throw InputError{
            fmt::format("{} routing needs a grid, such as a mesh, and {} is not one; its usual routing is {}",
                        routing, topology.name, topology.usual_routing)};
    }
}

}  // namespace weft
