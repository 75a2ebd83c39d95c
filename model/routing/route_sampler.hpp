#pragma once

#include <map>
#include <vector>

#include <weft/routing/routing.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

/// Draws routes from a routing function. It keeps a reference to both arguments.
class RouteSampler {
public:
    RouteSampler(const Topology& topology, const Routing& routing);

    /// Links are numbered with the channels first, and then each node's link in and its link out.
    [[nodiscard]] std::size_t links() const {
        return topology_.channels.size() + 2 * topology_.terminals.size();
    }

    /// The links of one route in cycle 0, with every choice left to the dice.
    [[nodiscard]] std::vector<std::size_t> draw(NodeId from, NodeId to, Dice& dice) const;

private:
    const Topology& topology_;
    const Routing& routing_;
    std::map<std::pair<RouterId, unsigned>, std::size_t> channel_at_;  ///< By router and output.
};

}  // namespace weft
