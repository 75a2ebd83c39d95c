#pragma once

#include <memory>

#include <weft/config/network_spec.hpp>
#include <weft/routing/routing.hpp>
#include <weft/topology/topology.hpp>

/// Routings that keep packets for different places on different virtual channels.
namespace weft {

std::unique_ptr<Routing> make_dor_by_destination(const Topology& topology, const NetworkSpec& spec);
std::unique_ptr<Routing> make_dor_by_coordinate(const Topology& topology, const NetworkSpec& spec);
std::unique_ptr<Routing> make_romm_by_destination(const Topology& topology, const NetworkSpec& spec);
std::unique_ptr<Routing> make_valiant_by_destination(const Topology& topology, const NetworkSpec& spec);
std::unique_ptr<Routing> make_flatfly_ugal_by_coordinate(const Topology& topology, const NetworkSpec& spec);

}  // namespace weft
