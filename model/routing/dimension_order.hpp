#pragma once

#include <memory>

#include <weft/config/network_spec.hpp>
#include <weft/routing/routing.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

/// The first dimension first.
std::unique_ptr<Routing> make_dimension_order(const Topology& topology, const NetworkSpec& spec);

/// The last dimension first.
std::unique_ptr<Routing> make_reverse_order(const Topology& topology, const NetworkSpec& spec);

}  // namespace weft
