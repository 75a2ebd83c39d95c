#include <weft/routing/non_interfering.hpp>

#include <weft/routing/band.hpp>
#include <weft/routing/dimension_order.hpp>
#include <weft/routing/own_routings.hpp>
#include <weft/routing/packed_grid.hpp>
#include <weft/routing/randomized.hpp>

namespace weft {
namespace {

/// Another routing, whose hops each keep one of `parts` equal parts of their virtual channels:
/// `part_of(at, hop)`. The hop out of the network keeps all.
template <class PartOf>
class Divided final : public Routing {
public:
    Divided(std::unique_ptr<Routing> routing, const Topology& topology, unsigned parts, PartOf part_of)
        : Routing{with_classes(routing->traits(), routing->traits().classes * parts)},
          routing_{std::move(routing)},
          topology_{topology},
          parts_{parts},
          part_of_{std::move(part_of)} {}

    [[nodiscard]] RouteState start(NodeId source, NodeId destination, Dice& dice) const override {
        return routing_->start(source, destination, dice);
    }

    void route(const Position& at, Hops& hops) const override {
        for (Hop& hop : append(*routing_, at, hops)) {
            if (is_ejection(topology_, at.destination, at.router, hop.port)) continue;
            const unsigned width = std::popcount(hop.vcs) / parts_;
            hop.vcs = bit_range(lowest(hop.vcs) + part_of_(at, hop) * width, width);
        }
    }

private:
    std::unique_ptr<Routing> routing_;
    const Topology& topology_;
    unsigned parts_;
    PartOf part_of_;
};

template <class PartOf>
std::unique_ptr<Routing> divided(std::unique_ptr<Routing> routing, const Topology& topology, unsigned parts,
                                 PartOf part_of) {
    return std::make_unique<Divided<PartOf>>(std::move(routing), topology, parts, std::move(part_of));
}

std::unique_ptr<Routing> by_destination(std::unique_ptr<Routing> routing, const Topology& topology) {
    return divided(std::move(routing), topology, topology.nodes(),
                   [](const Position& at, const Hop& /*hop*/) { return at.destination; });
}

/// Shortest paths to one place never wait for each other, so they need no classes of their own.
std::unique_ptr<Routing> without_classes(std::unique_ptr<Routing> routing, const NetworkSpec& spec) {
    return std::make_unique<OnChannels>(std::move(routing), all_vcs(spec.vcs));
}

}  // namespace

std::unique_ptr<Routing> make_dor_by_destination(const Topology& topology, const NetworkSpec& spec) {
    return by_destination(without_classes(make_dimension_order(topology, spec), spec), topology);
}

std::unique_ptr<Routing> make_romm_by_destination(const Topology& topology, const NetworkSpec& spec) {
    return by_destination(without_classes(make_romm(topology, spec), spec), topology);
}

std::unique_ptr<Routing> make_valiant_by_destination(const Topology& topology, const NetworkSpec& spec) {
    return by_destination(make_valiant(topology, spec), topology);
}

std::unique_ptr<Routing> make_dor_by_coordinate(const Topology& topology, const NetworkSpec& spec) {
    const auto coordinate = [grid = PackedGrid{topology, "dor-pni"}](const Position& at, const Hop& /*hop*/) {
        const PackedGrid::Place there = grid.exit(at.destination).place;
        return grid.first_axis(grid.place(at.router), there).of(there);
    };
    return divided(without_classes(make_dimension_order(topology, spec), spec), topology,
                   std::ranges::max(topology.grid.sizes), coordinate);
}

std::unique_ptr<Routing> make_flatfly_ugal_by_coordinate(const Topology& topology, const NetworkSpec& spec) {
    const auto concentration = static_cast<unsigned>(topology.nodes() / topology.routers.size());
    // The destination's coordinate in the dimension after the hop's; after the last, its port.
    const auto next_coordinate = [&topology, concentration](const Position& at, const Hop& hop) {
        const Port exit = topology.terminals[at.destination].ejection;
        unsigned first_port = concentration;
        unsigned rest = exit.router;
        for (const unsigned size : topology.parameters) {
            if (hop.port < first_port) return rest % size;
            first_port += size - 1;
            rest /= size;
        }
        return exit.index;
    };
    return divided(make_flatfly_threshold_ugal(topology, spec), topology,
                   std::max(concentration, std::ranges::max(topology.parameters)), next_coordinate);
}

}  // namespace weft
