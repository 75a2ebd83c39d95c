#pragma once

#include <weft/config/network_spec.hpp>
#include <weft/routing/routing.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

/// Throws InputError, with the reason, unless the spec's circuit, deflection, minbd or drop can work.
void require_unbuffered_scope(const NetworkSpec& spec, const Topology& topology, const Routing& routing);

}  // namespace weft
