#pragma once

#include <weft/analysis/routed_network.hpp>

#include "testbenches/graph/application.hpp"
#include "testbenches/traffic/traffic_spec.hpp"

namespace weft {

/// An application whose tasks each have a node.
struct PlacedGraph {
    Application application;
    std::vector<NodeId> nodes;    ///< By task.
    std::vector<NodeFlow> flows;  ///< The edges of a communication graph.
};

/// Reads the graph and its placement, or finds one. Throws InputError.
PlacedGraph place_graph(const RoutedNetwork& network, const GraphSpec& spec);

}  // namespace weft
