#pragma once

#include <weft/topology/topology.hpp>

namespace weft {

/// The routers and channels of a grid, with room for `concentration` nodes on each router.
Topology grid_of_routers(const Grid& grid, unsigned concentration);

}  // namespace weft
