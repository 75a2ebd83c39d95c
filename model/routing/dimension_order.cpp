#include <weft/routing/dimension_order.hpp>

#include <fmt/format.h>

#include <array>

#include <weft/core/bits.hpp>
#include <weft/core/error.hpp>

namespace weft {
namespace {

/// Each node's coordinates as bit fields of one word, so that the lowest bit in which two nodes differ
/// gives the next dimension without a loop.
class PackedGrid {
public:
    struct Axis {
        std::uint32_t mask = 0;
        unsigned shift = 0;
        unsigned dimension = 0;
        unsigned size = 1;
        unsigned up_port = 0;
        unsigned down_port = 0;

        [[nodiscard]] unsigned port(bool down) const { return down ? down_port : up_port; }
    };

    explicit PackedGrid(const Topology& topology) : places_(topology.nodes()) {
        unsigned shift = 0;
        for (const unsigned size : topology.grid.sizes) {
            const auto width = static_cast<unsigned>(std::bit_width(size - 1));
            const auto dimension = static_cast<unsigned>(axes_.size());
            axes_.push_back({((1U << width) - 1) << shift, shift, dimension, size,
                             topology.grid.port(dimension, false), topology.grid.port(dimension, true)});
            std::fill_n(axis_of_bit_.begin() + shift, width, axes_.back());
            shift += width;
        }
        axis_of_bit_[arrived].dimension = static_cast<unsigned>(axes_.size());
        axis_of_bit_[arrived].up_port = topology.grid.terminal_port();
        for (NodeId node = 0; node < places_.size(); ++node) {
            const auto coordinates = topology.grid.coordinates(node);
            for (const Axis& axis : axes_) places_[node] |= coordinates[axis.dimension] << axis.shift;
        }
    }

    [[nodiscard]] const std::vector<Axis>& axes() const { return axes_; }

    /// The first axis on which two nodes differ; if none, one past the last, whose port is the terminal.
    [[nodiscard]] const Axis& next_axis(NodeId here, NodeId there) const {
        return axis_of_bit_[lowest((places_[here] ^ places_[there]) | bit(arrived))];
    }

    [[nodiscard]] bool is_above(NodeId here, NodeId there, const Axis& axis) const {
        return (places_[here] & axis.mask) > (places_[there] & axis.mask);
    }

    [[nodiscard]] unsigned coordinate(NodeId node, const Axis& axis) const {
        return (places_[node] & axis.mask) >> axis.shift;
    }

private:
    static constexpr unsigned arrived = 32;

    std::vector<std::uint32_t> places_;
    std::vector<Axis> axes_;
    std::array<Axis, arrived + 1> axis_of_bit_{};
};

class MeshRouting final : public Routing {
public:
    MeshRouting(const Topology& topology, unsigned vcs) : grid_{topology}, vcs_{bit_range(0, vcs)} {}

    [[nodiscard]] Hop route(RouterId router, NodeId destination, RouteState state) const override {
        const auto& axis = grid_.next_axis(router, destination);
        return {vcs_, axis.port(grid_.is_above(router, destination, axis)), state};
    }

private:
    PackedGrid grid_;
    Mask vcs_;
};

/// Breaks each ring's cycle of dependencies by dividing its virtual channels into a low and a high half.
/// The state has two bits per dimension: the direction and the half.
class TorusRouting final : public Routing {
public:
    TorusRouting(const Topology& topology, const NetworkSpec& spec)
        : grid_{topology}, rule_{spec.ring_channels} {
        const Mask all = bit_range(0, spec.vcs);
        const Mask low = bit_range(0, (spec.vcs + 1) / 2);
        for (const auto& axis : grid_.axes()) {
            if (!needs_halves(axis.size)) {
                halves_.push_back({all, all});
            } else if (spec.vcs >= 2) {
                halves_.push_back({low, all & ~low});
            } else {
                throw InputError{fmt::format(
                    "{} with dor routing needs 2 virtual channels to avoid deadlock, and --vcs is 1",
                    topology.name)};
            }
        }
        halves_.push_back({all, all});
    }

    /// Each dimension has two coins: one for a tie between directions, and one for a free choice of half.
    [[nodiscard]] std::uint32_t variants() const override { return 1U << (2 * grid_.axes().size()); }

    [[nodiscard]] RouteState start(NodeId source, NodeId destination, std::uint32_t variant) const override {
        RouteState state = 0;
        for (const auto& axis : grid_.axes()) {
            const unsigned from = grid_.coordinate(source, axis);
            const unsigned to = grid_.coordinate(destination, axis);
            if (from == to) continue;
            const unsigned upward = to > from ? to - from : to + axis.size - from;
            const bool down = 2 * upward + ((variant & down_bit(axis)) != 0 ? 1 : 0) > axis.size;
            state |= down ? down_bit(axis) : 0;
            state |= starts_high(axis, from, to, down, (variant & high_bit(axis)) != 0) ? high_bit(axis) : 0;
        }
        return state;
    }

    [[nodiscard]] Hop route(RouterId router, NodeId destination, RouteState state) const override {
        const auto& axis = grid_.next_axis(router, destination);
        const bool down = (state & down_bit(axis)) != 0;
        if (rule_ == RingChannels::dateline) {
            const bool crosses = grid_.coordinate(router, axis) == (down ? 0 : axis.size - 1);
            state |= crosses ? high_bit(axis) : 0;
        }
        const Mask vcs = halves_[axis.dimension][(state & high_bit(axis)) != 0 ? 1 : 0];
        return {vcs, axis.port(down), state};
    }

private:
    static RouteState down_bit(const PackedGrid::Axis& axis) { return 1U << (2 * axis.dimension); }
    static RouteState high_bit(const PackedGrid::Axis& axis) { return 2U << (2 * axis.dimension); }

    [[nodiscard]] bool needs_halves(unsigned size) const {
        // No route takes two hops in a ring of three, so its channels never wait for each other.
        return rule_ == RingChannels::dateline ? size > 3 : rule_ != RingChannels::shared && size > 1;
    }

    [[nodiscard]] bool starts_high(const PackedGrid::Axis& axis, unsigned from, unsigned to, bool down,
                                   bool coin) const {
        if (rule_ == RingChannels::by_coordinate) return to < from;
        if (rule_ != RingChannels::balanced) return false;
        const bool wraps = down != (to < from);
        const unsigned middle = (axis.size - 1) / 2;
        const bool crosses_middle = (from <= middle) != (to <= middle);
        return wraps || (!crosses_middle && coin);
    }

    PackedGrid grid_;
    RingChannels rule_;
    std::vector<std::array<Mask, 2>> halves_;  ///< By dimension, then for the terminal.
};

}  // namespace

std::unique_ptr<Routing> make_dimension_order(const Topology& topology, const NetworkSpec& spec) {
    if (topology.grid.wraps) return std::make_unique<TorusRouting>(topology, spec);
    return std::make_unique<MeshRouting>(topology, spec.vcs);
}

}  // namespace weft
