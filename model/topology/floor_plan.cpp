#include <weft/topology/floor_plan.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>
#include <weft/topology/builder.hpp>

namespace weft {
namespace {

/// Wires run along the axes.
double wire_length(Point from, Point to) {
    return std::abs(from.x - to.x) + std::abs(from.y - to.y);
}

/// The cycles that a wire takes, on a clock of `hertz`, or on the network's if that is 0.
unsigned wire_latency(double length, double hertz, unsigned least, const NetworkSpec& spec) {
    if (spec.wire_reach == 0) return least;
    constexpr double rounding_error = 1e-9;
    const double speed_up = hertz == 0 ? 1 : hertz / spec.clock_hertz;
    const double cycles = std::ceil(length / spec.wire_reach * speed_up - rounding_error);
    if (cycles <= limits::link_cycles) return std::max(least, static_cast<unsigned>(std::max(cycles, 0.0)));
    throw InputError{
        fmt::format("a link of {} mm would take more than the limit of {} cycles; raise network.wire_reach",
                    length, limits::link_cycles)};
}

}  // namespace

Block Block::exactly(unsigned count) {
    auto rows = static_cast<unsigned>(std::sqrt(count));
    while (count % rows != 0) --rows;
    return {count / rows, rows};
}

Block Block::holding(unsigned count) {
    const auto columns = static_cast<unsigned>(std::ceil(std::sqrt(count)));
    return {columns, (count + columns - 1) / columns};
}

Point Block::place(unsigned index) const {
    const unsigned row = index / columns;
    return {static_cast<double>(index % columns), static_cast<double>(row)};
}

Point Block::offset(unsigned index) const {
    return place(index) + middle() * Point{-1, -1};
}

Point flattened(const std::vector<unsigned>& sizes, const std::vector<unsigned>& coordinates) {
    std::array<double, 2> place{};
    for (std::size_t dimension = sizes.size(); dimension-- > 0;) {
        place[dimension % 2] = place[dimension % 2] * sizes[dimension] + coordinates[dimension];
    }
    return {place[0], place[1]};
}

Block loop_block(unsigned count) {
    return {(count + 1) / 2, std::min(count, 2U)};
}

Point on_loop(unsigned index, unsigned count) {
    const Block block = loop_block(count);
    return block.place(index < block.columns ? index : 3 * block.columns - 1 - index);
}

void lay_out(Topology& topology, const NetworkSpec& spec) {
    const Point pitch{spec.tile_pitch, spec.tile_pitch};
    for (RouterShape& router : topology.routers) router.position = router.position * pitch;
    const auto at = [&](Port port) -> const RouterShape& { return topology.routers[port.router]; };
    for (Channel& channel : topology.channels) {
        channel.length = wire_length(at(channel.from).position, at(channel.to).position);
        if (channel.latency != unset_latency) continue;
        const double hertz = channel.clock_hertz != 0 ? channel.clock_hertz : at(channel.from).clock_hertz;
        channel.latency = wire_latency(channel.length, hertz, spec.link_latency, spec);
    }
    for (Terminal& terminal : topology.terminals) {
        terminal.position = terminal.position * pitch;
        terminal.injection_length = wire_length(terminal.position, at(terminal.injection).position);
        terminal.ejection_length = wire_length(terminal.position, at(terminal.ejection).position);
        if (terminal.latency != unset_latency) continue;
        const double length = std::max(terminal.injection_length, terminal.ejection_length);
        terminal.latency =
            wire_latency(length, at(terminal.injection).clock_hertz, spec.terminal_latency, spec);
    }
}

}  // namespace weft
