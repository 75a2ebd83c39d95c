#pragma once

#include <memory>

#include <weft/config/network_spec.hpp>
#include <weft/routing/routing.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

/// Minimal adaptive routing, with the topology's usual routing on escape channels.
std::unique_ptr<Routing> make_adaptive(const Topology& topology, const NetworkSpec& spec);

/// The same with a bounded number of hops that lead no nearer.
std::unique_ptr<Routing> make_nonminimal(const Topology& topology, const NetworkSpec& spec);

}  // namespace weft
