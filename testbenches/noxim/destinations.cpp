#include "testbenches/noxim/destinations.hpp"

#include <fmt/format.h>

#include <bit>

#include <weft/core/error.hpp>

#include "testbenches/traffic/patterns.hpp"

namespace weft::noxim {
namespace {

void require(bool fits, std::string_view traffic, std::string_view needs, const Topology& topology) {
    if (fits) return;
    throw InputError{fmt::format("{} traffic needs {}, but {} has {} nodes", traffic, needs, topology.name,
                                 topology.nodes())};
}

/// One of `count` places, but not `own`.
NodeId other_than(NodeId own, NodeId count, Random& random) {
    const NodeId place = random.below(count - 1);
    return place < own ? place : place + 1;
}

Destinations at_random(const BenchSpec& spec, const Topology& topology) {
    const NodeId nodes = topology.nodes();
    require(nodes > 1, "random", "at least 2 nodes", topology);
    for (const auto& spot : spec.hotspots)
        require(spot.value < nodes, "random", fmt::format("its hot spot, node {}", spot.value), topology);
    if (total_weight(spec.hotspots) > 1 + 1e-9)
        throw InputError{"the hot spots' shares add up to more than 1; lower them"};
    return [nodes, hotspots = spec.hotspots](NodeId source, Random& random) {
        double draw = hotspots.empty() ? 0 : random.unit();
        const auto hit =
            std::ranges::find_if(hotspots, [&](const auto& spot) { return (draw -= spot.weight) < 0; });
        return hit != hotspots.end() && hit->value != source ? hit->value : other_than(source, nodes, random);
    };
}

std::pair<int, int> mesh_sizes(const Topology& topology, std::string_view traffic) {
    const auto& sizes = topology.node_grid.sizes;
    if (topology.kind != "mesh" || sizes.size() != 2)
        throw InputError{
            fmt::format("{} traffic needs a mesh of two dimensions, not {}", traffic, topology.name)};
    return {static_cast<int>(sizes[0]), static_cast<int>(sizes[1])};
}

/// Mirrors in one diagonal or the other. On an oblong mesh, an image outside moves to the edge.
Destinations transposed(const Topology& topology, bool anti) {
    return [anti, sizes = mesh_sizes(topology, "transpose")](NodeId source, Random& /*random*/) {
        const auto [width, height] = sizes;
        const int x = static_cast<int>(source) % width;
        const int y = static_cast<int>(source) / width;
        return static_cast<NodeId>(std::clamp(anti ? height - 1 - x : x, 0, height - 1) * width +
                                   std::clamp(anti ? width - 1 - y : y, 0, width - 1));
    };
}

Destinations from_pattern(const std::string& name, const Topology& topology) {
    TrafficSpec traffic;
    traffic.pattern = name;
    return [pattern = make_pattern(traffic, topology, 0)](NodeId source, Random& random) {
        return pattern.draw(source, random);
    };
}

Destinations end_bits_swapped(const Topology& topology) {
    require(std::has_single_bit(topology.nodes()), "butterfly", "a number of nodes that is a power of 2",
            topology);
    return [ends = topology.nodes() / 2 | 1U](NodeId source, Random& /*random*/) {
        return std::has_single_bit(source & ends) && ends != 1 ? source ^ ends : source;
    };
}

Destinations clustered(const BenchSpec& spec, const Topology& topology) {
    struct Seat {
        NodeId first = 0;  ///< Of its cluster, in `order`.
        NodeId size = 0;
        NodeId own = 0;
    };
    const NodeId nodes = topology.nodes();
    const auto require_clusters = [&](bool fits) {
        require(fits, "local", "each node in one of several clusters (the hubs' attached_nodes) of 2 or more",
                topology);
    };
    std::vector<Seat> seats(nodes);
    std::vector<NodeId> order;
    for (const auto& cluster : spec.clusters) {
        Seat seat{static_cast<NodeId>(order.size()), static_cast<NodeId>(cluster.size())};
        for (const NodeId node : cluster) {
            require_clusters(node < nodes && seats[node].size == 0 && seat.size > 1 && seat.size < nodes);
            seats[node] = seat;
            ++seat.own;
            order.push_back(node);
        }
    }
    require_clusters(order.size() == nodes);
    return [=, locality = spec.locality](NodeId source, Random& random) {
        const Seat& seat = seats[source];
        if (random.chance(locality)) return order[seat.first + other_than(seat.own, seat.size, random)];
        return order[(seat.first + seat.size + random.below(nodes - seat.size)) % nodes];
    };
}

/// A walk into a random quadrant, which an edge holds back. It goes on after the first step one time in four,
/// and after later ones every other time.
Destinations nearby(const Topology& topology) {
    return [sizes = mesh_sizes(topology, "ulocal")](NodeId source, Random& random) {
        const auto [width, height] = sizes;
        const auto either_way = [&] { return random.below(2) == 0 ? -1 : 1; };
        const int across = either_way();
        const int down = either_way();
        int x = static_cast<int>(source) % width;
        int y = static_cast<int>(source) / width;
        for (int steps = 1;; ++steps) {
            random.below(2) == 0 ? x += across : y += down;
            if (steps >= width + height - 2 || !random.chance(steps == 1 ? 0.25 : 0.5)) break;
        }
        return static_cast<NodeId>(std::clamp(y, 0, height - 1) * width + std::clamp(x, 0, width - 1));
    };
}

}  // namespace

Destinations make_destinations(const BenchSpec& spec, const Topology& topology) {
    const auto belongs = [](bool given, bool acts, std::string_view what, std::string_view owner) {
        if (given && !acts)
            throw InputError{fmt::format("{} only on {} traffic; leave that out", what, owner)};
    };
    belongs(!spec.hotspots.empty(), spec.traffic == Traffic::random, "hot spots (-hs) act", "random");
    belongs(!spec.clusters.empty() || spec.locality != 0, spec.traffic == Traffic::local,
            "noxim.clusters and noxim.locality act", "local");
    belongs(!spec.file.empty(), spec.reads_file(), "noxim.file acts", "table and hardcoded");
    switch (spec.traffic) {
        case Traffic::random:
            return at_random(spec, topology);
        case Traffic::transpose1:
            return transposed(topology, true);
        case Traffic::transpose2:
            return transposed(topology, false);
        case Traffic::bitreversal:
            return from_pattern("bitrev", topology);
        case Traffic::shuffle:
            return from_pattern("shuffle", topology);
        case Traffic::butterfly:
            return end_bits_swapped(topology);
        case Traffic::local:
            return clustered(spec, topology);
        case Traffic::ulocal:
            return nearby(topology);
        default:
            return {};
    }
}

}  // namespace weft::noxim
