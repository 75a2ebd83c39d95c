#pragma once

#include <memory>

#include <weft/config/network_spec.hpp>
#include <weft/routing/routing.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

/// Whether the links of its grid are all that a topology has.
bool is_plain_grid(const Topology& topology);

/// Every shortest path on every virtual channel, which may deadlock.
std::unique_ptr<Routing> make_minimal(const Topology& topology, const NetworkSpec& spec);

/// A shortest path at random, on any virtual channel.
std::unique_ptr<Routing> make_random_minimal(const Topology& topology, const NetworkSpec& spec);

/// A shortest path at random, with a class of virtual channels for each number of hops that remain.
std::unique_ptr<Routing> make_hop_classes(const Topology& topology, const NetworkSpec& spec);

/// As minimal, and at a lower rank any other way but back, up to `misroutes` times. It may deadlock.
std::unique_ptr<Routing> make_misrouting(const Topology& topology, const NetworkSpec& spec,
                                         unsigned misroutes);

}  // namespace weft
