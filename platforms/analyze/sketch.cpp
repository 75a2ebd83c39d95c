#include "platforms/analyze/sketch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <set>

namespace weft {
namespace {

constexpr double margin = 50;

Point plus(Point point, Point step, double times = 1) {
    return {point.x + times * step.x, point.y + times * step.y};
}

double apart(Point one, Point other) {
    return std::max(std::abs(one.x - other.x), std::abs(one.y - other.y));
}

/// The least distance between two of the places that differ, or infinity.
double closest_pair(std::vector<Point> places) {
    std::ranges::sort(places, {}, [](Point place) { return std::pair{place.x, place.y}; });
    double closest = std::numeric_limits<double>::infinity();
    for (auto one = places.begin(); one != places.end(); ++one) {
        for (auto other = one + 1; other != places.end() && other->x - one->x < closest; ++other) {
            if (apart(*one, *other) > 1e-9) closest = std::min(closest, apart(*one, *other));
        }
    }
    return closest;
}

/// Tells whether a router or a node stands between two routers in their row or column.
class Obstacles {
public:
    explicit Obstacles(const std::vector<Point>& marks) {
        for (const Point mark : marks) {
            by_row_.insert(key(mark.y, mark.x));
            by_column_.insert(key(mark.x, mark.y));
        }
    }

    [[nodiscard]] bool between(Point one, Point other) const {
        return any_between(by_row_, key(one.y, one.x), key(other.y, other.x)) ||
               any_between(by_column_, key(one.x, one.y), key(other.x, other.y));
    }

private:
    using Key = std::pair<long, long>;
    static Key key(double line, double along) { return {std::lround(line), std::lround(along)}; }
    static bool any_between(const std::set<Key>& keys, Key one, Key other) {
        return one != other && one.first == other.first &&
               *keys.upper_bound(std::min(one, other)) < std::max(one, other);
    }

    std::set<Key> by_row_;
    std::set<Key> by_column_;
};

/// Keeps to the right of the line between two routers, and stops at their edges.
Stroke stroke_between(Point from, Point to, bool bows) {
    constexpr double lane = 2.5;
    const double length = std::max(std::hypot(to.x - from.x, to.y - from.y), 1.0);
    const Point ahead{(to.x - from.x) / length, (to.y - from.y) / length};
    const Point right{-ahead.y, ahead.x};
    // Both directions of a link bow to the same side.
    const double side = right.x + right.y > 0 ? -1 : 1;
    const double bow = bows ? side * std::min(34 + length / 10, 2 * margin - 10) : 0;
    const Point control = plus(plus(from, ahead, length / 2), right, bow);
    const auto edge = [&](Point router) {
        const double reach = (Sketch::router_side / 2 + 1) / std::max(apart(router, control), 1.0);
        return plus(plus(router, plus(control, router, -1), reach), right, lane);
    };
    return {edge(from), plus(control, right, lane), edge(to)};
}

Sketch from_floor_plan(const Topology& topology) {
    std::vector<Point> places;
    for (const RouterShape& router : topology.routers) places.push_back(router.position);
    const double router_gap = closest_pair(places);
    for (const Terminal& terminal : topology.terminals) places.push_back(terminal.position);
    const bool all_on_routers = std::ranges::all_of(topology.terminals, [&](const Terminal& terminal) {
        return apart(terminal.position, places[terminal.injection.router]) < 1e-9;
    });
    const double scale = std::max((all_on_routers ? 80 : 44) / router_gap, 34 / closest_pair(places));
    const Point corner{std::ranges::min(places, {}, &Point::x).x, std::ranges::min(places, {}, &Point::y).y};
    const auto pixels = [&](Point place) { return plus({margin, margin}, plus(place, corner, -1), scale); };

    Sketch sketch;
    for (const RouterShape& router : topology.routers) sketch.routers.push_back(pixels(router.position));
    sketch.router_heights.assign(sketch.routers.size(), Sketch::router_side);
    std::vector<Point> marks(places.size());
    std::ranges::transform(places, marks.begin(), pixels);
    const Obstacles obstacles{marks};
    for (const Channel& channel : topology.channels) {
        const Point from = sketch.routers[channel.from.router];
        const Point to = sketch.routers[channel.to.router];
        sketch.channels.push_back(stroke_between(from, to, obstacles.between(from, to)));
    }
    for (NodeId node = 0; node < topology.nodes(); ++node) {
        const Point at = pixels(topology.terminals[node].position);
        const Point router = sketch.routers[topology.terminals[node].injection.router];
        sketch.nodes.push_back({node, at, router, apart(at, router) < 1});
    }
    const Point far{std::ranges::max(places, {}, &Point::x).x, std::ranges::max(places, {}, &Point::y).y};
    sketch.size = plus(pixels(far), {margin, margin});
    return sketch;
}

/// Stages from left to right, with each port at its own height.
Sketch in_stages(const Topology& topology) {
    constexpr double port_pitch = 14;
    Sketch sketch;
    const auto ports = [](const RouterShape& shape) { return std::max(shape.inputs, shape.outputs); };
    double height = 26.0 * topology.nodes();
    for (const RouterShape& shape : topology.routers)
        sketch.router_heights.push_back(ports(shape) * port_pitch + 6);
    for (RouterId first = 0; const unsigned switches : topology.stages) {
        height = std::max(height, switches * (sketch.router_heights[first] + port_pitch));
        first += switches;
    }
    const double stride = std::max(110.0, height / 5);
    const auto place = [&](std::size_t column, unsigned index, unsigned count) {
        return Point{margin + static_cast<double>(column) * stride,
                     margin / 2 + (index + 0.5) * height / count};
    };
    for (std::size_t stage = 0; stage < topology.stages.size(); ++stage) {
        for (unsigned index = 0; index < topology.stages[stage]; ++index)
            sketch.routers.push_back(place(stage + 1, index, topology.stages[stage]));
    }
    const auto pin = [&](Port port, unsigned count, double side) {
        return plus(sketch.routers[port.router],
                    {side * Sketch::router_side / 2, (port.index - (count - 1) / 2.0) * port_pitch});
    };
    const auto input = [&](Port port) { return pin(port, topology.routers[port.router].inputs, -1); };
    const auto output = [&](Port port) { return pin(port, topology.routers[port.router].outputs, 1); };
    for (const Channel& channel : topology.channels) {
        const Point from = output(channel.from);
        const Point to = input(channel.to);
        sketch.channels.push_back({from, plus(from, plus(to, from, -1), 0.5), to});
    }
    const std::size_t last = topology.stages.size() + 1;
    for (NodeId node = 0; node < topology.nodes(); ++node) {
        const Terminal& terminal = topology.terminals[node];
        sketch.nodes.push_back({node, place(0, node, topology.nodes()), input(terminal.injection)});
        sketch.nodes.push_back({node, place(last, node, topology.nodes()), output(terminal.ejection)});
    }
    sketch.size = {2 * margin + static_cast<double>(last) * stride, margin + height};
    return sketch;
}

}  // namespace

Sketch sketch_of(const Topology& topology) {
    return topology.stages.empty() ? from_floor_plan(topology) : in_stages(topology);
}

std::string heat_colour(double share) {
    constexpr std::array<std::array<double, 3>, 4> stops{
        {{200, 212, 226}, {66, 140, 196}, {240, 160, 40}, {178, 24, 43}}};
    const double place = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
    const auto below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    const auto part = [&](std::size_t i) {
        return std::lround(
            std::lerp(stops[below][i], stops[below + 1][i], place - static_cast<double>(below)));
    };
    return fmt::format("#{:02x}{:02x}{:02x}", part(0), part(1), part(2));
}

}  // namespace weft
