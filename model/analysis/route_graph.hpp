#pragma once

#include <cstdint>
#include <vector>

#include <weft/routing/routing.hpp>
#include <weft/routing/wiring.hpp>

namespace weft {

/// Every route to one destination, found by calling the routing function as the routers do. Packets that the
/// function cannot tell apart share a stop, so the graph is about as large as the network.
///
/// For a TwoLegRouting, walk each leg by itself: the whole has a stop for every router and waypoint.
class RouteGraph {
public:
    using StopId = std::uint32_t;

    /// Where a source's packets begin.
    struct Start {
        NodeId source;
        StopId stop;
        double share;  ///< Of that source's packets.
    };

    /// A hop between routers.
    struct Step {
        std::uint32_t channel;
        StopId next;
        VcSet vcs;
        double share;  ///< Of the packets at its stop, in an idle network. The preferred hops share evenly.
        bool escape;
    };

    struct Stop {
        Position at;
        std::uint32_t first_step = 0;
        std::uint32_t end_step = 0;
        bool delivers = false;
        bool can_escape = true;
    };

    struct Steps {
        const Step* first;
        const Step* last;

        [[nodiscard]] const Step* begin() const { return first; }
        [[nodiscard]] const Step* end() const { return last; }
    };

    /// At each stop the routing is asked about each of `cycles`, since a packet may outlast a change. Shares
    /// are those of the last. The graph keeps references to the topology and the routing.
    RouteGraph(const Topology& topology, const Routing& routing, unsigned vcs,
               std::vector<Cycle> cycles = {0});

    /// Replaces the graph with that for `destination`. Nodes that are out of service have no routes.
    /// Throws InputError for a gap, a loop, or a hop that does not exist.
    void walk_to(NodeId destination);

    [[nodiscard]] const std::vector<Start>& starts() const { return starts_; }
    [[nodiscard]] const std::vector<Stop>& stops() const { return stops_; }
    [[nodiscard]] Steps steps(StopId stop) const {
        return {steps_.data() + stops_[stop].first_step, steps_.data() + stops_[stop].end_step};
    }

    /// All stops, each before those that it leads to.
    [[nodiscard]] const std::vector<StopId>& order() const { return order_; }

private:
    void add_starts(NodeId source, NodeId destination);
    void explore(StopId stop, Cycle cycle);
    void add_steps(const Position& at, const Hop& hop, double share);
    StopId stop_at(Port input, unsigned vc, NodeId destination, RouteState state);
    void sort();
    [[noreturn]] void report_loop() const;

    const Topology& topology_;
    const Routing& routing_;
    Wiring wiring_;
    VcSet vcs_;
    std::vector<Cycle> cycles_;
    std::vector<Start> starts_;
    std::vector<Stop> stops_;
    std::vector<Step> steps_;
    std::vector<StopId> order_;
    std::vector<StopId> index_;            ///< A hash table of stops, with open addressing.
    std::vector<std::uint32_t> arrivals_;  ///< By stop: steps into it from stops that are not yet in order.
    Hops hops_;
    Hops later_hops_;  ///< Those of the same stop at the next of cycles_.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> rolls_;
};

}  // namespace weft
