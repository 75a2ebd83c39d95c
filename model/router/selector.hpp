#pragma once

#include <vector>

#include <weft/core/random.hpp>
#include <weft/router/output_vcs.hpp>
#include <weft/router/router_context.hpp>

namespace weft {

/// Chooses for one router among the hops that the routing function allows.
class Selector {
public:
    struct Option {
        Hop hop;         ///< Its virtual channels are numbered as in the router.
        Cycle from;      ///< The first cycle in which it may be taken.
        unsigned ahead;  ///< The congestion beyond it when the packet was routed.
    };

    struct Selection {
        const Hop* hop = nullptr;  ///< Nothing while the packet must wait.
        Mask vcs = 0;
    };

    Selector(RouterId router, unsigned lanes, OutputVcs& outputs, RouterContext& context);

    /// Takes the hops of a head that has just been routed. If the choice can be made now, leaves only that
    /// hop.
    void offer(unsigned lane, const Position& at, unsigned first_vc, Hops& hops);

    /// The best hop with a free virtual channel that has `room` credits. Raises `busy_until` to when the
    /// packet gains another option.
    Selection select(unsigned lane, Cycle now, Cycle& busy_until, unsigned room);

    /// The hop that a blocked packet falls back on.
    [[nodiscard]] const Hop& last_resort(unsigned lane) const { return options_[lane].back().hop; }

private:
    void keep_quickest(Hops& hops) const;
    [[nodiscard]] Mask usable(const Hop& hop, unsigned room);

    OutputVcs& outputs_;
    RouterContext& context_;
    Random random_;
    std::vector<std::vector<Option>> options_;  ///< By lane, in order of rank.
};

}  // namespace weft
