#include <weft/fast/guide.hpp>

#include <weft/core/bits.hpp>

namespace weft {
namespace {

/// Whether a hop depends only on the router and the destination, and a table of all stays in cache.
bool worth_remembering(const Routing& routing, const Topology& topology) {
    constexpr std::size_t most_entries = 1U << 20U;
    const RoutingTraits& traits = routing.traits();
    return traits.reads == Reads::no_input && traits.state_bits == 0 &&
           topology.routers.size() * topology.nodes() <= most_entries;
}

}  // namespace

Guide::Guide(const Topology& topology, const Routing& routing, std::uint64_t seed)
    : routing_{routing},
      row_{worth_remembering(routing, topology) ? topology.routers.size() : 0},
      known_ports_(std::max(row_ * topology.nodes(), topology.routers.size()), unknown) {
    for (NodeId node = 0; node < topology.nodes(); ++node)
        dice_.emplace_back(Random{seed, Random::Purpose::routing, node});
}

unsigned Guide::ask(RouterId router, std::uint16_t input) {
    at_.router = router;
    at_.input = input;
    hops_.clear();
    routing_.route(at_, hops_);
    const auto choices = static_cast<std::uint32_t>(hops_.size());
    const Hop& hop = hops_[choices == 1 ? 0 : dice_[source_].roll(choices)];
    at_.state = hop.state;
    at_.vc = static_cast<std::uint16_t>(lowest(hop.vcs));
    single_file_ |= (hop.vcs & (hop.vcs - 1)) == 0;
    if (row_ != 0 && choices == 1 && hop.port < unknown)
        known_ports_[at_.destination * row_ + router] = static_cast<std::uint8_t>(hop.port);
    return hop.port;
}

}  // namespace weft
