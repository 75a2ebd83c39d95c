#include <weft/tlm/fair_shares.hpp>

#include <algorithm>

namespace weft {

FairShares::FairShares(const Topology& topology, const Routing& routing, std::uint64_t seed)
    : sampler_{topology, routing}, dice_{Random{seed, Random::Purpose::routing, 0}} {}

const std::vector<std::size_t>& FairShares::route_of(const Trip& trip) {
    std::vector<std::size_t>& route = routes_[{trip.from, trip.to}];
    if (route.empty()) route = sampler_.draw(trip.from, trip.to, dice_);
    return route;
}

Cycle FairShares::admit(const void* flow, const void* request, const Trip& trip, unsigned bytes,
                        double weight, Cycle now) {
    auto& tags = tags_[request];
    Cycle oldest = now;
    const auto queue_at = [&](Resource& resource) {
        double& next = resource.next_tags[flow];
        const double tag = std::max(next, resource.virtual_time);
        next = tag + bytes / weight;
        tags.emplace_back(&resource, tag);
        const auto leader = std::ranges::lower_bound(resource.leaders, tag, {}, &Leader::tag);
        if (leader == resource.leaders.end()) {
            resource.leaders.push_back({tag, now});
        } else {
            oldest = std::min(oldest, leader->cycle);
        }
    };
    for (const std::size_t link : route_of(trip)) queue_at(resources_[link]);
    queue_at(resources_[sampler_.links() + trip.target]);
    // The others keep their true ages, so a weight does not reorder them among themselves.
    return weight > 1 ? now - oldest : 0;
}

void FairShares::finish(const void* request) {
    auto& tags = tags_[request];
    for (const auto& [resource, tag] : tags) {
        resource->virtual_time = std::max(resource->virtual_time, tag);
        while (!resource->leaders.empty() && resource->leaders.front().tag <= resource->virtual_time)
            resource->leaders.pop_front();
    }
    tags.clear();
}

}  // namespace weft
