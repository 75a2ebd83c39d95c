#pragma once

#include <functional>
#include <vector>

#include <weft/routing/routing.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

/// What a source offers to a destination.
using PairDemand = std::function<double(NodeId source, NodeId destination)>;

/// What each channel carries, in the topology's order and the demand's unit, once all faults have begun.
/// The sum of the loads over the sum of the demand is the mean number of hops. It is exact for oblivious
/// routing; adaptive routing is taken as it behaves in an idle network, with ties split evenly.
std::vector<double> channel_loads(const Topology& topology, const Routing& routing, unsigned vcs,
                                  const PairDemand& demand);

}  // namespace weft
