#pragma once

#include <memory>

#include <weft/config/network_spec.hpp>
#include <weft/routing/routing.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

std::unique_ptr<Routing> make_planar_adaptive(const Topology& topology, const NetworkSpec& spec);

}  // namespace weft
