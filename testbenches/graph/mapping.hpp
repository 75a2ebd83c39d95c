#pragma once

#include <weft/analysis/routed_network.hpp>

#include "testbenches/graph/application.hpp"

namespace weft {

struct Mapping {
    std::vector<NodeId> nodes;  ///< By task.
    double cost = 0;            ///< The sum over the edges of their amount times their mean hops.
    bool optimal = false;       ///< A complete search has shown that no placement is better.
    double max_link_load = 0;   ///< In the edges' unit.
    /// Of a communication graph, the highest share of a capacity: on links between routers, and at nodes.
    double link_use = 0;
    double terminal_use = 0;

    [[nodiscard]] bool fits() const { return std::max(link_use, terminal_use) <= 1 + 1e-6; }
};

/// Gives each task a node of its own, for the least cost within the links' capacities. If it finds no such
/// placement, it returns the one that exceeds them least. Throws InputError.
Mapping map_tasks(const RoutedNetwork& network, const Application& application, const GraphSpec& spec);

}  // namespace weft
