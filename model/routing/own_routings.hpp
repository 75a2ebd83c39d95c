#pragma once

#include <memory>

#include <weft/config/network_spec.hpp>
#include <weft/routing/routing.hpp>
#include <weft/topology/topology.hpp>

/// Routings that compute their way from the numbering of one family of topologies.
namespace weft {

// indirect_routings.cpp
std::unique_ptr<Routing> make_destination_tag(const Topology& topology, const NetworkSpec& spec);
std::unique_ptr<Routing> make_common_ancestor(const Topology& topology, const NetworkSpec& spec);
std::unique_ptr<Routing> make_adaptive_ancestor(const Topology& topology, const NetworkSpec& spec);

// direct_routings.cpp
std::unique_ptr<Routing> make_least_latency(const Topology& topology, const NetworkSpec& spec);
std::unique_ptr<Routing> make_short_valiant(const Topology& topology, const NetworkSpec& spec);

// high_radix_routings.cpp
std::unique_ptr<Routing> make_flatfly_routing(const Topology& topology, const NetworkSpec& spec);
std::unique_ptr<Routing> make_reverse_flatfly_routing(const Topology& topology, const NetworkSpec& spec);
std::unique_ptr<Routing> make_flatfly_o1turn(const Topology& topology, const NetworkSpec& spec);
std::unique_ptr<Routing> make_flatfly_adaptive_o1turn(const Topology& topology, const NetworkSpec& spec);
std::unique_ptr<Routing> make_dragonfly_routing(const Topology& topology, const NetworkSpec& spec);
std::unique_ptr<Routing> make_dragonfly_second_leg(const Topology& topology, const NetworkSpec& spec);
std::unique_ptr<Routing> make_express_routing(const Topology& topology, const NetworkSpec& spec);
std::unique_ptr<Routing> make_express_o1turn(const Topology& topology, const NetworkSpec& spec);

// threshold_ugal.cpp
std::unique_ptr<Routing> make_flatfly_threshold_ugal(const Topology& topology, const NetworkSpec& spec);
std::unique_ptr<Routing> make_flatfly_o1turn_ugal(const Topology& topology, const NetworkSpec& spec);
std::unique_ptr<Routing> make_dragonfly_threshold_ugal(const Topology& topology, const NetworkSpec& spec);

// ring_routings.cpp
std::unique_ptr<Routing> make_uniring_routing(const Topology& topology, const NetworkSpec& spec);
std::unique_ptr<Routing> make_hring_routing(const Topology& topology, const NetworkSpec& spec);
std::unique_ptr<Routing> make_shuffle_routing(const Topology& topology, const NetworkSpec& spec);

}  // namespace weft
