#pragma once

#include <optional>

#include "platforms/map/placed_graph.hpp"

namespace weft {

class Network;

/// What a run has built, for whoever watches it. It is filled in before the first pause.
struct Scene {
    Network* network = nullptr;  ///< It lasts as long as the process.
    std::optional<PlacedGraph> graph;
};

}  // namespace weft
