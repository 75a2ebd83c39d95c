#pragma once

#include <memory>

#include <weft/config/network_spec.hpp>
#include <weft/routing/routing.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

std::unique_ptr<Routing> make_west_first(const Topology& topology, const NetworkSpec& spec);
std::unique_ptr<Routing> make_north_last(const Topology& topology, const NetworkSpec& spec);
std::unique_ptr<Routing> make_negative_first(const Topology& topology, const NetworkSpec& spec);
std::unique_ptr<Routing> make_south_west_first(const Topology& topology, const NetworkSpec& spec);
std::unique_ptr<Routing> make_dyad(const Topology& topology, const NetworkSpec& spec);
std::unique_ptr<Routing> make_odd_even(const Topology& topology, const NetworkSpec& spec);

}  // namespace weft
