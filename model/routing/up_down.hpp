#pragma once

#include <memory>
#include <vector>

#include <weft/routing/faults.hpp>
#include <weft/routing/routing.hpp>
#include <weft/routing/wiring.hpp>

namespace weft {

/// Up*/down* for any graph: the shortest routes that never go up, towards the root, after going down.
///
/// One-way links can lead both nearer to the root and further from it; going up and going down then need a
/// class of virtual channels each. Routes keep off whatever fails while both their ends still work, so one
/// orientation serves a whole run and no fault changes the dependencies.
class UpDownRouting final : public Routing {
public:
    /// `vcs` are the virtual channels for it to use, or 0 for as few as it needs.
    UpDownRouting(const Topology& topology, const Lifetimes& lifetimes, unsigned vcs);

    void route(const Position& at, Hops& hops) const override;
    [[nodiscard]] Cycle lifetime(NodeId node) const override { return lifetimes_.nodes[node]; }

    [[nodiscard]] bool reaches(RouterId router, NodeId node) const {
        return distances_[node].any[router] != Wiring::unreachable;
    }

private:
    struct Orientation {
        Wiring wiring;
        std::vector<bool> up;  ///< By channel.
        std::vector<bool> down;
        std::vector<RouterId> from_the_top;
        unsigned classes = 1;
    };

    /// To one node, by router.
    struct Distances {
        std::vector<Wiring::Distance> any;
        std::vector<Wiring::Distance> downward;
    };

    UpDownRouting(const Topology& topology, Lifetimes lifetimes, unsigned vcs, Orientation orientation);

    static Orientation orient(const Topology& topology, const Lifetimes& lifetimes);
    [[nodiscard]] Distances distances_to(NodeId node) const;
    [[nodiscard]] bool lasts(std::uint32_t channel, RouterId from, NodeId destination) const;

    const Topology& topology_;
    Lifetimes lifetimes_;
    Orientation links_;
    std::vector<Distances> distances_;
    VcSet up_vcs_;
    VcSet down_vcs_;
};

std::unique_ptr<Routing> make_up_down(const Topology& topology, const NetworkSpec& spec);

}  // namespace weft
