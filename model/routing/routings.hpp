#pragma once

#include <memory>
#include <span>
#include <string_view>

#include <weft/config/network_spec.hpp>
#include <weft/routing/routing.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

/// The routings that belong to no one topology.
std::span<const RoutingKind> routing_kinds();

/// Makes the routing that `spec` names, or the topology's usual one. Throws InputError, as for too few
/// virtual channels.
std::unique_ptr<Routing> make_routing(const Topology& topology, const NetworkSpec& spec);

/// The topology's usual routing on virtual channels 0 to `vcs` - 1, for another routing to build on. That one
/// must count these classes among its own.
std::unique_ptr<Routing> make_usual_routing(const Topology& topology, NetworkSpec spec, unsigned vcs);

}  // namespace weft
