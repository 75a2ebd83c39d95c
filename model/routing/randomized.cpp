#include <weft/routing/randomized.hpp>

#include <weft/routing/band.hpp>
#include <weft/routing/dimension_order.hpp>
#include <weft/routing/packed_grid.hpp>
#include <weft/routing/routings.hpp>
#include <weft/routing/two_legs.hpp>

namespace weft {
namespace {

/// One of two routings, by the toss of a coin. The state's lowest bit says which.
class EitherRouting final : public Routing {
public:
    explicit EitherRouting(std::array<std::unique_ptr<Routing>, 2> routings)
        : Routing{{.classes = 2 * routings[0]->traits().classes,
                   .reads = Reads::no_input,
                   .choice = routings[0]->traits().choice,
                   .state_bits = routings[0]->traits().state_bits + 1}},
          routings_{std::move(routings)} {}

    [[nodiscard]] RouteState start(NodeId source, NodeId destination, Dice& dice) const override {
        const unsigned which = dice.roll(2);
        return routings_[which]->start(source, destination, dice) << 1U | which;
    }

    void route(const Position& at, Hops& hops) const override {
        const RouteState which = at.state & 1U;
        for (Hop& hop : append(*routings_[which], with_state(at, at.state >> 1U), hops)) {
            hop.state = hop.state << 1U | which;
        }
    }

private:
    std::array<std::unique_ptr<Routing>, 2> routings_;
};

/// An EitherRouting whose first router may change sides. The state's lowest bit is set until then.
class QuickerRouting final : public Routing {
public:
    explicit QuickerRouting(std::unique_ptr<Routing> either)
        : Routing{{.classes = either->traits().classes,
                   .reads = Reads::no_input,
                   .choice = Choice::adaptive,
                   .state_bits = either->traits().state_bits + 1}},
          either_{std::move(either)} {}

    [[nodiscard]] RouteState start(NodeId source, NodeId destination, Dice& dice) const override {
        return either_->start(source, destination, dice) << 1U | 1U;
    }

    void route(const Position& at, Hops& hops) const override {
        const auto undecided = static_cast<std::uint16_t>(at.state & 1U);
        for (unsigned other = 0; other <= undecided; ++other) {
            for (Hop& hop : append(*either_, with_state(at, at.state >> 1U ^ other), hops)) {
                hop.state <<= 1U;
                hop.length = undecided;  // both ways are equally long
            }
        }
    }

private:
    std::unique_ptr<Routing> either_;
};

/// A node at each router of the smallest box that holds the source and the destination.
class MinimalQuadrant final : public Waypoints {
public:
    explicit MinimalQuadrant(const Topology& topology)
        : Waypoints{topology.nodes()},
          grid_{topology, "romm"},
          wraps_{topology.grid.wraps},
          node_at_(topology.routers.size()) {
        for (NodeId node = 0; node < topology.nodes(); ++node)
            node_at_[topology.terminals[node].injection.router] = node;
    }

    [[nodiscard]] NodeId draw(NodeId source, NodeId destination, Dice& dice) const override {
        RouterId router = 0;
        unsigned stride = 1;
        for (const auto& axis : grid_.axes()) {
            const Side side = side_of(axis, source, destination);
            router += (side.first + dice.roll(side.count)) % axis.size * stride;
            stride *= axis.size;
        }
        return node_at_[router];
    }

    void list(NodeId source, NodeId destination, std::vector<NodeId>& waypoints) const override {
        waypoints.push_back(0);
        unsigned stride = 1;
        for (const auto& axis : grid_.axes()) {
            const Side side = side_of(axis, source, destination);
            const std::size_t face = waypoints.size();
            waypoints.resize(face * side.count);
            for (unsigned step = side.count; step-- > 0;) {
                const unsigned offset = (side.first + step) % axis.size * stride;
                for (std::size_t i = 0; i < face; ++i) waypoints[step * face + i] = waypoints[i] + offset;
            }
            stride *= axis.size;
        }
        for (NodeId& waypoint : waypoints) waypoint = node_at_[waypoint];
    }

private:
    struct Side {
        unsigned first;
        unsigned count;
    };

    [[nodiscard]] Side side_of(const PackedGrid::Axis& axis, NodeId source, NodeId destination) const {
        const unsigned from = axis.of(grid_.exit(source).place);
        const unsigned to = axis.of(grid_.exit(destination).place);
        const unsigned gap = std::max(from, to) - std::min(from, to);
        if (!wraps_ || 2 * gap < axis.size) return {std::min(from, to), gap + 1};
        // Half way round a ring, every router lies on a shortest path.
        return {std::max(from, to), 2 * gap == axis.size ? axis.size : axis.size - gap + 1};
    }

    PackedGrid grid_;
    bool wraps_;
    std::vector<NodeId> node_at_;
};

TwoLegRouting::Parts usual_legs(std::string name, const Topology& topology, const NetworkSpec& spec,
                                std::unique_ptr<Waypoints> waypoints) {
    const auto usual = [](const Topology& on, const NetworkSpec& half) {
        return make_usual_routing(on, half, half.vcs);
    };
    auto first = on_half(0, topology, spec, usual);
    const unsigned classes = 2 * first->traits().classes;
    return {std::move(name), std::move(first), on_half(1, topology, spec, usual), std::move(waypoints),
            classes};
}

}  // namespace

std::unique_ptr<Routing> make_either(const Topology& topology, const NetworkSpec& spec, MakeRouting low,
                                     MakeRouting high) {
    return std::make_unique<EitherRouting>(
        std::array{on_half(0, topology, spec, low), on_half(1, topology, spec, high)});
}

std::unique_ptr<Routing> make_quicker(const Topology& topology, const NetworkSpec& spec, MakeRouting low,
                                      MakeRouting high) {
    return std::make_unique<QuickerRouting>(make_either(topology, spec, low, high));
}

std::unique_ptr<Routing> make_o1turn(const Topology& topology, const NetworkSpec& spec) {
    require_grid(topology, "o1turn");
    return make_either(topology, spec, make_dimension_order, make_reverse_order);
}

std::unique_ptr<Routing> make_adaptive_o1turn(const Topology& topology, const NetworkSpec& spec) {
    require_grid(topology, "adaptive-o1turn");
    return make_quicker(topology, spec, make_dimension_order, make_reverse_order);
}

std::unique_ptr<Routing> make_valiant(const Topology& topology, const NetworkSpec& spec) {
    return std::make_unique<TwoLegRouting>(
        topology, usual_legs("valiant", topology, spec, std::make_unique<Waypoints>(topology.nodes())));
}

std::unique_ptr<Routing> make_romm(const Topology& topology, const NetworkSpec& spec) {
    return std::make_unique<TwoLegRouting>(
        topology, usual_legs("romm", topology, spec, std::make_unique<MinimalQuadrant>(topology)));
}

std::unique_ptr<Routing> make_ugal(const Topology& topology, const NetworkSpec& spec) {
    return std::make_unique<UgalRouting>(
        topology, usual_legs("ugal", topology, spec, std::make_unique<Waypoints>(topology.nodes())));
}

}  // namespace weft
