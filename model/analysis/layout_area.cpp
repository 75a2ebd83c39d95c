#include <weft/analysis/layout_area.hpp>

#include <algorithm>
#include <cmath>

#include <weft/analysis/wires.hpp>

namespace weft {
namespace {

/// The rows of a floor plan, or its columns, each with the wires that run beside it.
class Lanes {
public:
    Lanes(const Topology& topology, double Point::*coordinate) {
        const auto rounded = [&](const RouterShape& router) {
            return std::llround(router.position.*coordinate * 1e6);
        };
        std::vector<long long> places;
        for (const RouterShape& router : topology.routers) places.push_back(rounded(router));
        std::ranges::sort(places);
        places.erase(std::unique(places.begin(), places.end()), places.end());
        for (const RouterShape& router : topology.routers)
            lane_of_.push_back(
                static_cast<int>(std::ranges::lower_bound(places, rounded(router)) - places.begin()));
        ends_.resize(places.size());
    }

    [[nodiscard]] int of(RouterId router) const { return lane_of_[router]; }

    void add_wire(int lane, int from, int to) {
        ends_[lane].emplace_back(std::min(from, to), 1);
        ends_[lane].emplace_back(std::max(from, to) + 1, -1);
    }

    /// Each lane is as thick as its largest router, plus the most wires that pass one place beside it.
    [[nodiscard]] double thickness(const std::vector<unsigned>& router_sides) {
        std::vector<unsigned> sides(ends_.size());
        for (RouterId router = 0; router < router_sides.size(); ++router)
            sides[of(router)] = std::max(sides[of(router)], router_sides[router]);
        double total = 0;
        for (std::size_t lane = 0; lane < ends_.size(); ++lane) {
            std::ranges::sort(ends_[lane]);
            int open = 0;
            int tracks = 0;
            for (const auto& [place, change] : ends_[lane]) tracks = std::max(tracks, open += change);
            total += sides[lane] + tracks;
        }
        return total;
    }

private:
    std::vector<int> lane_of_;
    std::vector<std::vector<std::pair<int, int>>> ends_;
};

}  // namespace

LayoutArea thompson_layout(const Topology& topology) {
    Lanes rows{topology, &Point::y};
    Lanes columns{topology, &Point::x};
    std::vector<unsigned> sides(topology.routers.size());
    for (const Terminal& terminal : topology.terminals) {
        ++sides[terminal.injection.router];
        ++sides[terminal.ejection.router];
    }
    for (const Wire& wire : wires_of(topology)) {
        for (const unsigned drop : wire) ++sides[topology.channels[drop].to.router];
        const Channel& farthest = topology.channels[std::ranges::max(
            wire, {}, [&](unsigned drop) { return topology.channels[drop].length; })];
        const RouterId from = farthest.from.router;
        const RouterId to = farthest.to.router;
        ++sides[from];
        const int across = std::abs(columns.of(from) - columns.of(to));
        const int down = std::abs(rows.of(from) - rows.of(to));
        if (across + down == 1) continue;
        if (across != 0) rows.add_wire(rows.of(from), columns.of(from), columns.of(to));
        if (down != 0) columns.add_wire(columns.of(to), rows.of(from), rows.of(to));
    }
    return {columns.thickness(sides), rows.thickness(sides)};
}

}  // namespace weft
