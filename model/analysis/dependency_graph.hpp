#pragma once

#include <vector>

#include <weft/analysis/route_graph.hpp>
#include <weft/analysis/shortest_cycle.hpp>

namespace weft {

/// Which virtual channels a packet may wait for while it holds which others.
class DependencyGraph {
public:
    /// The virtual channels of a channel that one hop offers.
    struct Offer {
        std::uint32_t channel;
        VcSet vcs;
    };

    enum class Scope {
        all_channels,
        escape_channels  ///< Duato's extended graph, in which one may depend on another across other hops.
    };

    DependencyGraph(const Topology& topology, unsigned vcs, Scope scope);

    /// Adds the routes between all nodes.
    void add(const Routing& routing);

    /// Adds the routes that follow `first` to any node, and `second` from there.
    void add_legs(const Routing& first, const Routing& second);

    /// Whether every packet could always escape, on virtual channels that serve nothing else.
    [[nodiscard]] bool escapes_suffice() const;

    [[nodiscard]] std::vector<Offer> shortest_cycle() const;

private:
    using Vertex = std::uint32_t;
    using Step = RouteGraph::Step;

    struct Known {
        Offer offer;
        Vertex vertex;
        std::uint32_t place;        ///< Among the offers of its router.
        std::vector<bool> awaited;  ///< By place among those of the next router.
    };

    template <class Visit>
    void walk(const Routing& routing, Visit visit);
    void add_routes(const RouteGraph& routes);
    void depend(Known& held, const Known& wanted);
    void add_detours(const RouteGraph& routes);
    std::uint32_t known(const Step& step);
    [[nodiscard]] bool counts(const Step& step) const { return step.escape || scope_ == Scope::all_channels; }

    const Topology& topology_;
    unsigned vcs_;
    Scope scope_;
    std::vector<Known> known_;
    std::vector<std::vector<std::uint32_t>> known_by_channel_;
    std::vector<std::uint32_t> places_;   ///< By router: how many offers it has made.
    std::vector<VcSet> uncounted_;        ///< By channel.
    std::vector<std::uint32_t> of_step_;  ///< The offer of each step in the routes being added.
    bool can_always_escape_ = true;
    Vertex vertices_ = 0;  ///< Offers, and junctions that stand for many edges.
    Edges edges_;
};

}  // namespace weft
