#pragma once

#include <vector>

#include <weft/config/network_spec.hpp>
#include <weft/topology/topology.hpp>

/// Arrangements on a chip, measured in tiles. A tile holds one node.
namespace weft {

/// A rectangle of places, counted row by row.
struct Block {
    unsigned columns = 1;
    unsigned rows = 1;

    /// The squarest block with exactly `count` places; it is at least as wide as high.
    static Block exactly(unsigned count);
    /// The smallest near-square block with room for `count`.
    static Block holding(unsigned count);

    [[nodiscard]] Point place(unsigned index) const;
    /// A place as seen from the middle of the block.
    [[nodiscard]] Point offset(unsigned index) const;
    [[nodiscard]] Point middle() const { return {(columns - 1) / 2.0, (rows - 1) / 2.0}; }
    [[nodiscard]] Point extent() const { return {static_cast<double>(columns), static_cast<double>(rows)}; }
};

inline Point operator+(Point one, Point other) {
    return {one.x + other.x, one.y + other.y};
}

/// Stretches each axis.
inline Point operator*(Point point, Point factors) {
    return {point.x * factors.x, point.y * factors.y};
}

/// A grid on the plane. Dimensions take turns along x and y, each repeating all those before it.
Point flattened(const std::vector<unsigned>& sizes, const std::vector<unsigned>& coordinates);

/// A place in a loop of two rows: out along the first, and back along the second.
Point on_loop(unsigned index, unsigned count);
Block loop_block(unsigned count);

/// Scales a builder's floor plan to millimetres, measures each link, and gives those without a latency
/// theirs.
void lay_out(Topology& topology, const NetworkSpec& spec);

}  // namespace weft
