#pragma once

#include <vector>

#include <weft/analysis/routed_network.hpp>

namespace weft {

/// The routes of single pairs of nodes, one destination at a time.
class PairRoutes {
public:
    /// A channel, and the share of a pair's packets that take it. A channel may come up more than once.
    struct Use {
        std::uint32_t channel;
        double share;
    };

    explicit PairRoutes(const RoutedNetwork& network) : graph_{network.routes(network.routing())} {}

    void walk_to(NodeId destination);

    /// A measure of the work in that walk.
    [[nodiscard]] std::size_t stops() const { return graph_.stops().size(); }

    [[nodiscard]] double mean_hops_from(NodeId source) const;

    /// Valid until the next call.
    const std::vector<Use>& uses_from(NodeId source);

private:
    RouteGraph graph_;
    std::vector<double> hops_left_;     ///< By stop.
    std::vector<std::uint32_t> ranks_;  ///< By stop, its place in the graph's order.
    std::vector<double> shares_;        ///< By stop; all 0 between calls.
    std::vector<std::uint32_t> heap_;
    std::vector<Use> uses_;
};

}  // namespace weft
