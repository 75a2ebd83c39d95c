#pragma once

#include <functional>

#include <weft/core/random.hpp>
#include <weft/topology/topology.hpp>

#include "testbenches/noxim/bench_spec.hpp"

namespace weft::noxim {

using Destinations = std::function<NodeId(NodeId source, Random& random)>;

/// Where a pattern sends its packets; empty for traffic from a file. Throws InputError.
Destinations make_destinations(const BenchSpec& spec, const Topology& topology);

}  // namespace weft::noxim
