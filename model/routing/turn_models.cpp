#include <weft/routing/turn_models.hpp>

#include <fmt/format.h>

#include <weft/core/error.hpp>
#include <weft/routing/packed_grid.hpp>

namespace weft {
namespace {

/// A set of directions: bit 2d leads up dimension d, and the next bit down. North is towards row 0.
using Directions = Mask;
constexpr Directions east = 1;
constexpr Directions west = 2;
constexpr Directions south = 4;
constexpr Directions north = 8;
constexpr Directions negative = 0xaaaa'aaaa;

/// What a turn model sees.
struct Bearing {
    Directions nearer;
    unsigned column;
    unsigned last_column;
    bool has_gone_east;
};

/// A model's rule narrows the directions that lead nearer.
struct TurnModel {
    std::string_view name;
    Directions (*rule)(Bearing);
    bool is_planar = true;
    RouteState memory = 0;       ///< 1 if the rule reads has_gone_east.
    bool has_favourite = false;  ///< West, or else north or south, then outranks the other direction.
};

Directions first_of(Directions nearer, Directions early) {
    return (nearer & early) != 0 ? nearer & early : nearer;
}

/// Chiu's rule: no turn from east in an even column, and none to the west in an odd one.
Directions odd_even(Bearing bearing) {
    const Directions vertical = bearing.nearer & (north | south);
    const bool odd = bearing.column % 2 != 0;
    if (vertical == 0 || vertical == bearing.nearer) return bearing.nearer;
    if ((bearing.nearer & west) != 0) return odd ? west : bearing.nearer;
    const bool could_turn_later = bearing.last_column % 2 != 0 || bearing.column + 1 != bearing.last_column;
    return (odd || !bearing.has_gone_east ? vertical : 0) | (could_turn_later ? east : 0);
}

class TurnRouting final : public Routing {
public:
    TurnRouting(const Topology& topology, unsigned vcs, TurnModel model)
        : Routing{{.reads = Reads::no_input, .choice = Choice::adaptive, .state_bits = 1}},
          grid_{topology, model.name},
          model_{model},
          vcs_{all_vcs(vcs)} {
        if (topology.grid.wraps || (model.is_planar && topology.grid.sizes.size() > 2)) {
            throw InputError{fmt::format("{} routing needs a mesh{}, and {} is not one; use adaptive",
                                         model.name, model.is_planar ? " of at most two dimensions" : "",
                                         topology.name)};
        }
    }

    void route(const Position& at, Hops& hops) const override {
        const PackedGrid::Place here = grid_.place(at.router);
        const auto [there, exit] = grid_.exit(at.destination);
        if (here == there) return hops.push_back({vcs_, exit});
        const auto& axes = grid_.axes();
        const Bearing bearing{grid_.nearer(here, there), axes[0].of(here), axes[0].of(there), at.state != 0};
        const Directions allowed = model_.rule(bearing);
        const Directions favoured = model_.has_favourite ? first_of(first_of(allowed, west), ~east) : allowed;
        for (const unsigned direction : BitsOf{allowed}) {
            hops.push_back({vcs_, grid_.port(direction),
                            at.state | (bit(direction) == east ? model_.memory : 0),
                            static_cast<std::uint8_t>((favoured & bit(direction)) == 0)});
        }
    }

private:
    PackedGrid grid_;
    TurnModel model_;
    VcSet vcs_;
};

}  // namespace

std::unique_ptr<Routing> make_west_first(const Topology& topology, const NetworkSpec& spec) {
    const auto rule = [](Bearing bearing) { return first_of(bearing.nearer, west); };
    return std::make_unique<TurnRouting>(topology, spec.vcs, TurnModel{"west-first", rule});
}

std::unique_ptr<Routing> make_north_last(const Topology& topology, const NetworkSpec& spec) {
    const auto rule = [](Bearing bearing) { return first_of(bearing.nearer, ~north); };
    return std::make_unique<TurnRouting>(topology, spec.vcs, TurnModel{"north-last", rule});
}

std::unique_ptr<Routing> make_negative_first(const Topology& topology, const NetworkSpec& spec) {
    const auto rule = [](Bearing bearing) { return first_of(bearing.nearer, negative); };
    return std::make_unique<TurnRouting>(
        topology, spec.vcs, TurnModel{.name = "negative-first", .rule = rule, .is_planar = false});
}

std::unique_ptr<Routing> make_south_west_first(const Topology& topology, const NetworkSpec& spec) {
    const auto rule = [](Bearing bearing) { return first_of(bearing.nearer, south | west); };
    return std::make_unique<TurnRouting>(topology, spec.vcs, TurnModel{"south-west-first", rule});
}

std::unique_ptr<Routing> make_dyad(const Topology& topology, const NetworkSpec& spec) {
    return std::make_unique<TurnRouting>(
        topology, spec.vcs, TurnModel{.name = "dyad", .rule = odd_even, .memory = 1, .has_favourite = true});
}

std::unique_ptr<Routing> make_odd_even(const Topology& topology, const NetworkSpec& spec) {
    return std::make_unique<TurnRouting>(topology, spec.vcs,
                                         TurnModel{.name = "odd-even", .rule = odd_even, .memory = 1});
}

}  // namespace weft
