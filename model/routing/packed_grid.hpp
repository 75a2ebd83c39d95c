#pragma once

#include <array>
#include <string_view>
#include <vector>

#include <weft/core/bits.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

/// Each router's coordinates as bit fields of one word, so that the lowest bit in which two routers differ
/// gives the next dimension without a loop.
class PackedGrid {
public:
    using Place = std::uint32_t;

    struct Axis {
        Place mask = 0;
        unsigned shift = 0;
        unsigned dimension = 0;
        unsigned size = 1;
        std::array<unsigned, 2> ports{};  ///< Up, then down.

        [[nodiscard]] unsigned of(Place place) const { return (place & mask) >> shift; }
        [[nodiscard]] bool is_above(Place here, Place there) const { return (here & mask) > (there & mask); }
        [[nodiscard]] unsigned port(bool down) const { return ports[down ? 1 : 0]; }
    };

    /// Where a node is attached.
    struct Exit {
        Place place;
        unsigned port;
    };

    PackedGrid(const Topology& topology, std::string_view routing);

    [[nodiscard]] const std::vector<Axis>& axes() const { return axes_; }
    [[nodiscard]] Place place(RouterId router) const { return places_[router]; }
    [[nodiscard]] const Exit& exit(NodeId node) const { return exits_[node]; }

    /// The first axis on which two places differ; if none, one past the last.
    [[nodiscard]] const Axis& first_axis(Place here, Place there) const {
        return axis_of_bit_[lowest((here ^ there) | bit(arrived))];
    }

    /// The last axis on which two places differ; if none, one past the last.
    [[nodiscard]] const Axis& last_axis(Place here, Place there) const {
        return axis_of_bit_[here == there ? arrived : highest(here ^ there)];
    }

    /// The directions that lead nearer: bit 2d for up dimension d, and the next bit for down.
    [[nodiscard]] Mask nearer(Place here, Place there) const;
    [[nodiscard]] unsigned port(unsigned direction) const {
        return axes_[direction / 2].ports[direction % 2];
    }

private:
    static constexpr unsigned arrived = 32;

    bool wraps_;
    std::vector<Place> places_;
    std::vector<Exit> exits_;
    std::vector<Axis> axes_;
    std::array<Axis, arrived + 1> axis_of_bit_{};
};

/// Throws InputError for a topology that is not a grid. `routing` is the name for the message.
void require_grid(const Topology& topology, std::string_view routing);

}  // namespace weft
