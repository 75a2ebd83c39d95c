#pragma once

#include <weft/config/network_spec.hpp>
#include <weft/routing/routing.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

/// Throws InputError, which names the first setting that reservations cannot honour.
void require_fast_scope(NetworkSpec spec, const Topology& topology, const Routing& routing);

}  // namespace weft
