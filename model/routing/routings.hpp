#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <weft/config/network_spec.hpp>
#include <weft/routing/routing.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

/// The routings that belong to no one topology.
const std::vector<RoutingKind>& routing_kinds();

/// Makes the routing that `spec` names, or the topology's usual one, with its faults and recovery. Throws
/// InputError, as for too few virtual channels.
std::unique_ptr<Routing> make_routing(const Topology& topology, const NetworkSpec& spec);

/// The topology's usual routing on virtual channels 0 to `vcs` - 1, for another routing to build on. That one
/// must count these classes among its own.
std::unique_ptr<Routing> make_usual_routing(const Topology& topology, NetworkSpec spec, unsigned vcs);

/// The routing as `spec` gives it, or else the topology's usual one.
std::string routing_name(const Topology& topology, const NetworkSpec& spec);

/// What follows the colon in a routing such as "nonminimal:3".
std::optional<std::string> routing_argument(const NetworkSpec& spec);

/// The file of a routing such as "table:routes.txt".
std::optional<std::string> routing_file(const NetworkSpec& spec);

/// The name of a routing that a file in `folder` gave: its own file counts from there.
std::string routing_in_folder(const NetworkSpec& spec, const std::string& folder);

}  // namespace weft
