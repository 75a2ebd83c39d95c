#pragma once

#include <weft/topology/topology.hpp>

namespace weft {

/// The diameter, by a search from every router. Throws InputError if one cannot reach another, or if there
/// are more than limits::searched_routers.
unsigned measure_diameter(const Topology& topology);

}  // namespace weft
