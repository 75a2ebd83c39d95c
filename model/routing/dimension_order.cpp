#include <weft/routing/dimension_order.hpp>

#include <algorithm>

#include <weft/routing/packed_grid.hpp>

namespace weft {
namespace {

using Axis = PackedGrid::Axis;
using Place = PackedGrid::Place;

struct Ascending {
    static constexpr std::string_view name = "dor";
    static const Axis& next(const PackedGrid& grid, Place here, Place there) {
        return grid.first_axis(here, there);
    }
    static RouteState unfinished(const Axis& next) { return ~RouteState{0} << (2 * next.dimension); }
};

struct Descending {
    static constexpr std::string_view name = "yx";
    static const Axis& next(const PackedGrid& grid, Place here, Place there) {
        return grid.last_axis(here, there);
    }
    static RouteState unfinished(const Axis& next) { return bit_range(0, 2 * next.dimension + 2); }
};

template <class Order>
class MeshRouting final : public Routing {
public:
    MeshRouting(const Topology& topology, unsigned vcs)
        : Routing{{.reads = Reads::no_input, .state_bits = 0}},
          grid_{topology, Order::name},
          vcs_{all_vcs(vcs)} {}

    void route(const Position& at, Hops& hops) const override {
        if (hops.size() == hops.capacity()) [[unlikely]]
            return grow_and_route(at, hops);
        const Place here = grid_.place(at.router);
        const auto [there, exit] = grid_.exit(at.destination);
        const Axis& axis = Order::next(grid_, here, there);
        hops.push_back({vcs_, axis.port(axis.is_above(here, there)) + (here == there ? exit : 0)});
    }

private:
    /// Out of line, as a call that may grow the vector makes the default network's hottest path save
    /// registers.
    [[gnu::noinline]] void grow_and_route(const Position& at, Hops& hops) const {
        hops.reserve(2 * hops.size() + 1);
        route(at, hops);
    }

    PackedGrid grid_;
    VcSet vcs_;
};

bool needs_halves(RingChannels rule, unsigned size) {
    // No route takes two hops in a ring of three, so its channels never wait for each other.
    return rule == RingChannels::dateline ? size > 3 : rule != RingChannels::shared && size > 1;
}

/// Breaks each ring's cycle of dependencies by dividing its virtual channels into a low and a high half.
/// The state has two bits for each dimension that is not finished: the direction and the half.
template <class Order>
class TorusRouting final : public Routing {
public:
    TorusRouting(const Topology& topology, const NetworkSpec& spec)
        : Routing{{.classes = needs_halves(spec.ring_channels, std::ranges::max(topology.grid.sizes)) &&
                                      !spec.share_middle_vc
                                  ? 2U
                                  : 1U,
                   .reads = Reads::no_input,
                   .state_bits = 2 * static_cast<unsigned>(topology.grid.sizes.size())}},
          grid_{topology, Order::name},
          rule_{spec.ring_channels} {
        const VcSet all = all_vcs(spec.vcs);
        const VcSet high = vc_class(spec.vcs, 2, 1) | (spec.share_middle_vc ? bit(spec.vcs / 2) : 0);
        halves_.assign(grid_.axes().size() + 1, {all, all});
        for (const Axis& axis : grid_.axes()) {
            if (!needs_halves(rule_, axis.size)) continue;
            halves_[axis.dimension] = {vc_class(spec.vcs, 2, 0), high};
        }
    }

    [[nodiscard]] RouteState start(NodeId source, NodeId destination, Dice& dice) const override {
        RouteState state = 0;
        for (const Axis& axis : grid_.axes()) {
            const unsigned from = axis.of(grid_.exit(source).place);
            const unsigned to = axis.of(grid_.exit(destination).place);
            if (from == to) continue;
            const unsigned upward = to > from ? to - from : to + axis.size - from;
            const bool down = 2 * upward == axis.size ? dice.roll(2) != 0 : 2 * upward > axis.size;
            state |= down ? down_bit(axis) : 0;
            state |= starts_high(axis, from, to, down, dice) ? high_bit(axis) : 0;
        }
        return state;
    }

    void route(const Position& at, Hops& hops) const override {
        const Place here = grid_.place(at.router);
        const auto [there, exit] = grid_.exit(at.destination);
        const Axis& axis = Order::next(grid_, here, there);
        RouteState state = at.state & Order::unfinished(axis);
        const bool down = (state & down_bit(axis)) != 0;
        if (rule_ == RingChannels::dateline) {
            const bool crosses = axis.of(here) == (down ? 0 : axis.size - 1);
            state |= crosses ? high_bit(axis) : 0;
        }
        const VcSet vcs = halves_[axis.dimension][(state & high_bit(axis)) != 0 ? 1 : 0];
        hops.push_back({vcs, axis.port(down) + (here == there ? exit : 0), state});
    }

private:
    static RouteState down_bit(const Axis& axis) { return bit(2 * axis.dimension); }
    static RouteState high_bit(const Axis& axis) { return bit(2 * axis.dimension + 1); }

    [[nodiscard]] bool starts_high(const Axis& axis, unsigned from, unsigned to, bool down,
                                   Dice& dice) const {
        if (rule_ == RingChannels::by_coordinate) return to < from;
        if (rule_ != RingChannels::balanced) return false;
        const bool wraps = down != (to < from);
        const unsigned middle = (axis.size - 1) / 2;
        const bool crosses_middle = (from <= middle) != (to <= middle);
        return wraps || (!crosses_middle && dice.roll(2) != 0);
    }

    PackedGrid grid_;
    RingChannels rule_;
    std::vector<std::array<VcSet, 2>> halves_;  ///< By dimension, then for the terminal.
};

template <class Order>
std::unique_ptr<Routing> make_ordered(const Topology& topology, const NetworkSpec& spec) {
    if (topology.grid.wraps) return std::make_unique<TorusRouting<Order>>(topology, spec);
    return std::make_unique<MeshRouting<Order>>(topology, spec.vcs);
}

}  // namespace

std::unique_ptr<Routing> make_dimension_order(const Topology& topology, const NetworkSpec& spec) {
    return make_ordered<Ascending>(topology, spec);
}

std::unique_ptr<Routing> make_reverse_order(const Topology& topology, const NetworkSpec& spec) {
    return make_ordered<Descending>(topology, spec);
}

}  // namespace weft
