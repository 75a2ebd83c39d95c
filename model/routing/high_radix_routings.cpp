#include <weft/routing/own_routings.hpp>
#include <weft/routing/packed_grid.hpp>
#include <weft/routing/randomized.hpp>
#include <weft/topology/families.hpp>

namespace weft {
namespace {

enum class Order { ascending, descending };

/// One hop in each dimension that differs.
template <Order Dimensions>
class FlatflyRouting final : public Routing {
public:
    FlatflyRouting(const Topology& topology, unsigned vcs)
        : Routing{{.reads = Reads::no_input, .state_bits = 0}},
          topology_{topology},
          concentration_{static_cast<unsigned>(topology.nodes() / topology.routers.size())},
          vcs_{all_vcs(vcs)} {}

    void route(const Position& at, Hops& hops) const override {
        hops.push_back({vcs_, port(at.router, topology_.terminals[at.destination].ejection)});
    }

private:
    [[nodiscard]] unsigned port(RouterId here, Port exit) const {
        if (here == exit.router) return exit.index;
        RouterId there = exit.router;
        unsigned first_port = concentration_;
        for (auto size = topology_.parameters.begin();; first_port += *size++ - 1) {
            const bool is_next = Dimensions == Order::ascending ? here % *size != there % *size
                                                                : here / *size == there / *size;
            if (is_next) return first_port + among_others(there % *size, here % *size);
            here /= *size;
            there /= *size;
        }
    }

    const Topology& topology_;
    unsigned concentration_;
    VcSet vcs_;
};

/// At most a local link, a global one and another local one. The second class starts at the global link.
class DragonflyRouting final : public Routing {
public:
    /// It has `vcs` virtual channels from `first` on.
    DragonflyRouting(const Topology& topology, unsigned vcs, unsigned first = 0)
        : Routing{{.classes = topology.parameters[1] > 1 ? 2U : 1U,
                   .reads = Reads::no_input,
                   .state_bits = 0}},
          terminals_{topology.parameters[0]},
          members_{topology.parameters[1]},
          globals_{topology.parameters[2]},
          leaving_{vc_class(vcs, traits().classes, 0) << first},
          arriving_{vc_class(vcs, traits().classes, traits().classes - 1) << first} {}

    void route(const Position& at, Hops& hops) const override {
        hops.push_back(next(at.router, at.destination));
    }

private:
    [[nodiscard]] Hop next(RouterId router, NodeId destination) const {
        const RouterId target = destination / terminals_;
        if (target == router) return {arriving_, destination % terminals_};
        const unsigned group = router / members_;
        const unsigned member = router % members_;
        if (target / members_ == group)
            return {arriving_, terminals_ + among_others(target % members_, member)};
        const unsigned link = among_others(target / members_, group);
        if (link / globals_ == member) return {arriving_, terminals_ + members_ - 1 + link % globals_};
        return {leaving_, terminals_ + among_others(link / globals_, member)};
    }

    unsigned terminals_;
    unsigned members_;
    unsigned globals_;
    VcSet leaving_;
    VcSet arriving_;
};

/// Dimension order that takes the express link when it moves along an edge with half of it or more to go.
template <Order Dimensions>
class ExpressRouting final : public Routing {
public:
    ExpressRouting(const Topology& topology, unsigned vcs)
        : Routing{{.reads = Reads::no_input, .state_bits = 0}},
          grid_{topology, "express"},
          vcs_{all_vcs(vcs)} {}

    void route(const Position& at, Hops& hops) const override {
        hops.push_back({vcs_, port(grid_.place(at.router), grid_.exit(at.destination))});
    }

private:
    [[nodiscard]] unsigned port(PackedGrid::Place here, PackedGrid::Exit exit) const {
        if (here == exit.place) return exit.port;
        const auto& along = Dimensions == Order::ascending ? grid_.first_axis(here, exit.place)
                                                           : grid_.last_axis(here, exit.place);
        const auto& across = grid_.axes()[1 - along.dimension];
        const bool down = along.is_above(here, exit.place);
        const unsigned left =
            down ? along.of(here) - along.of(exit.place) : along.of(exit.place) - along.of(here);
        const bool on_edge = across.of(here) == 0 || across.of(here) == across.size - 1;
        return on_edge && 2 * left >= along.size ? across.port(across.of(here) == 0) : along.port(down);
    }

    PackedGrid grid_;
    VcSet vcs_;
};

}  // namespace

std::unique_ptr<Routing> make_flatfly_routing(const Topology& topology, const NetworkSpec& spec) {
    return std::make_unique<FlatflyRouting<Order::ascending>>(topology, spec.vcs);
}

std::unique_ptr<Routing> make_reverse_flatfly_routing(const Topology& topology, const NetworkSpec& spec) {
    return std::make_unique<FlatflyRouting<Order::descending>>(topology, spec.vcs);
}

std::unique_ptr<Routing> make_flatfly_o1turn(const Topology& topology, const NetworkSpec& spec) {
    return make_either(topology, spec, make_flatfly_routing, make_reverse_flatfly_routing);
}

std::unique_ptr<Routing> make_flatfly_adaptive_o1turn(const Topology& topology, const NetworkSpec& spec) {
    return make_quicker(topology, spec, make_flatfly_routing, make_reverse_flatfly_routing);
}

std::unique_ptr<Routing> make_dragonfly_routing(const Topology& topology, const NetworkSpec& spec) {
    return std::make_unique<DragonflyRouting>(topology, spec.vcs);
}

std::unique_ptr<Routing> make_dragonfly_second_leg(const Topology& topology, const NetworkSpec& spec) {
    return std::make_unique<DragonflyRouting>(topology, std::max(spec.vcs, 2U) - 1, 1);
}

std::unique_ptr<Routing> make_express_routing(const Topology& topology, const NetworkSpec& spec) {
    return std::make_unique<ExpressRouting<Order::ascending>>(topology, spec.vcs);
}

std::unique_ptr<Routing> make_express_o1turn(const Topology& topology, const NetworkSpec& spec) {
    return make_either(topology, spec, make_express_routing,
                       [](const Topology& on, const NetworkSpec& half) -> std::unique_ptr<Routing> {
                           return std::make_unique<ExpressRouting<Order::descending>>(on, half.vcs);
                       });
}

}  // namespace weft
