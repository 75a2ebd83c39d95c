#pragma once

#include <weft/config/network_spec.hpp>
#include <weft/routing/routing.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

/// Whether the router's switch has more ports or takes more steps than its links.
bool has_speedup(const RouterSpec& router);

/// Whether an input-queued router has a speed-up, or a limit on the flits that wait for a link.
bool queues_for_links(const RouterSpec& router);

/// Whether it takes the router with the finer choices in allocation.
bool is_refined(const NetworkSpec& spec);

/// Throws InputError, with the reason, for settings of a buffered network that cannot work together or would
/// have no effect.
void require_buffered_scope(const NetworkSpec& spec, const Topology& topology, const Routing& routing);

/// Throws InputError if a router of this shape has too many queues, switch ports or arbiter cells.
void require_router_size(const NetworkSpec& spec, const RouterShape& shape, unsigned port_vcs,
                         std::size_t routers);

}  // namespace weft
