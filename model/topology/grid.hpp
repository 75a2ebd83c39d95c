#pragma once

#include <string_view>

#include <weft/topology/topology.hpp>

/// Topologies with one router per node on a grid. `shape` is the sizes, such as "8x4x2".
namespace weft {

Topology make_line(std::string_view shape);
Topology make_ring(std::string_view shape);
Topology make_mesh(std::string_view shape);
Topology make_torus(std::string_view shape);

}  // namespace weft
