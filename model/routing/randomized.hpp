#pragma once

#include <memory>

#include <weft/config/network_spec.hpp>
#include <weft/routing/routing.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

using MakeRouting = std::unique_ptr<Routing> (*)(const Topology&, const NetworkSpec&);

/// One of two routings by the toss of a coin, each on its half of the virtual channels.
std::unique_ptr<Routing> make_either(const Topology& topology, const NetworkSpec& spec, MakeRouting low,
                                     MakeRouting high);

/// The same for two orders of the dimensions, but the coin only settles a tie between their first queues.
std::unique_ptr<Routing> make_quicker(const Topology& topology, const NetworkSpec& spec, MakeRouting low,
                                      MakeRouting high);

std::unique_ptr<Routing> make_o1turn(const Topology& topology, const NetworkSpec& spec);
std::unique_ptr<Routing> make_adaptive_o1turn(const Topology& topology, const NetworkSpec& spec);
std::unique_ptr<Routing> make_valiant(const Topology& topology, const NetworkSpec& spec);
std::unique_ptr<Routing> make_romm(const Topology& topology, const NetworkSpec& spec);
std::unique_ptr<Routing> make_ugal(const Topology& topology, const NetworkSpec& spec);

}  // namespace weft
