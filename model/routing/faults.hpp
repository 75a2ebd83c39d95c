#pragma once

#include <vector>

#include <weft/config/network_spec.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

/// The first cycle in which each part of a network is out of service, or `never`.
struct Lifetimes {
    /// A network without faults.
    explicit Lifetimes(const Topology& topology);

    /// With the faults of `spec`. Throws InputError for a part that does not exist, and for a partition.
    Lifetimes(const Topology& topology, const NetworkSpec& spec);

    std::vector<Cycle> routers;
    std::vector<Cycle> channels;  ///< None outlives the routers at its ends.
    std::vector<Cycle> nodes;     ///< A node goes out with its router.
};

/// The distinct values among `lifetimes`, other than 0, longest first.
std::vector<Cycle> distinct_lifetimes(std::vector<Cycle> lifetimes);

}  // namespace weft
