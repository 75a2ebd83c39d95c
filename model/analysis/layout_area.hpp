#pragma once

#include <weft/topology/topology.hpp>

namespace weft {

/// A layout in Thompson's model: two layers of wires on a grid, on which a channel is one track wide and a
/// router with d channel ends is a square of side d. Sizes are in tracks.
struct LayoutArea {
    double width = 0;
    double height = 0;

    [[nodiscard]] double area() const { return width * height; }
};

/// Keeps the routers in the rows and columns of the floor plan. A channel runs beside its first router's row
/// and then beside its last router's column, unless the two face each other.
LayoutArea thompson_layout(const Topology& topology);

/// No layout of a network with that bisection is smaller.
inline double least_thompson_area(double bisection) {
    return bisection * bisection / 4;
}

}  // namespace weft
