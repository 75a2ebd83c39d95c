#pragma once

#include <memory>

#include <weft/config/network_spec.hpp>
#include <weft/routing/routing.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

std::unique_ptr<Routing> make_o1turn(const Topology& topology, const NetworkSpec& spec);
std::unique_ptr<Routing> make_valiant(const Topology& topology, const NetworkSpec& spec);
std::unique_ptr<Routing> make_romm(const Topology& topology, const NetworkSpec& spec);
std::unique_ptr<Routing> make_ugal(const Topology& topology, const NetworkSpec& spec);

}  // namespace weft
