#pragma once

#include <deque>
#include <map>
#include <unordered_map>
#include <vector>

#include <weft/routing/random_dice.hpp>
#include <weft/routing/route_sampler.hpp>

namespace weft {

/// Weighted shares, by start-time fair queueing at each link and target.
///
/// Arbiters know only ages, so a request's tag is turned into one: it is as old as the first request under
/// way whose tag is no lower. It thus stands in the queue just where its tag belongs, and is never older than
/// a request that it contends with.
class FairShares {
public:
    /// The way that a request's data takes.
    struct Trip {
        NodeId from;
        NodeId to;
        unsigned target;
    };

    FairShares(const Topology& topology, const Routing& routing, std::uint64_t seed);

    /// Returns the cycles by which `request`, of `flow`, counts as older. A weight of 1 gets none.
    Cycle admit(const void* flow, const void* request, const Trip& trip, unsigned bytes, double weight,
                Cycle now);

    /// Called when an admitted request has been answered.
    void finish(const void* request);

private:
    /// A request that had the highest tag so far.
    struct Leader {
        double tag;
        Cycle cycle;
    };

    /// A link or a target. Tags are in bytes over weight.
    struct Resource {
        double virtual_time = 0;                              ///< The highest tag that has been answered.
        std::unordered_map<const void*, double> next_tags{};  ///< By flow.
        std::deque<Leader> leaders{};                         ///< Those beyond the virtual time.
    };

    const std::vector<std::size_t>& route_of(const Trip& trip);

    RouteSampler sampler_;
    RandomDice dice_;
    std::map<std::pair<NodeId, NodeId>, std::vector<std::size_t>> routes_;
    std::unordered_map<std::size_t, Resource> resources_;  ///< The sampler's links, and then the targets.
    std::unordered_map<const void*, std::vector<std::pair<Resource*, double>>> tags_;  ///< By request.
};

}  // namespace weft
