#pragma once

#include <cstdint>
#include <optional>

#include <weft/topology/topology.hpp>

namespace weft {

/// The shortest paths between pairs of nodes, a node and itself included.
struct ShortestPaths {
    double mean_hops = 0;
    unsigned longest = 0;  ///< In hops.
    double fewest = 0;     ///< Of paths for one pair.
    double mean = 0;
    double most = 0;
    bool sampled = false;  ///< From some of the sources only, as the network is large.
};

/// What a topology is and costs, whatever the routing. A multidrop channel counts once.
struct Structure {
    std::size_t channels = 0;
    unsigned least_degree = 0;  ///< Of the channels that leave one router for others.
    unsigned most_degree = 0;
    unsigned radix = 0;  ///< The most inputs or outputs in use on one router, those of nodes included.
    std::uint64_t crosspoints = 0;
    double wire_length = 0;  ///< Of all channels, in millimetres.
    double longest_wire = 0;
    double terminal_wire_length = 0;  ///< Between nodes and their routers.
    /// Whether it looks the same from every node. Empty where that is neither known nor disproved.
    std::optional<bool> symmetric;
    ShortestPaths paths;
};

Structure measure_structure(const Topology& topology);

/// The radix with the least zero-load latency for routers whose pins carry `bandwidth` bytes a cycle, in and
/// out together: more ports mean fewer hops, but thinner channels.
struct RadixChoice {
    unsigned radix = 2;
    double latency = 0;       ///< 2 * hop_cycles * log_radix(nodes) + 2 * radix * packet_bytes / bandwidth.
    double aspect_ratio = 0;  ///< bandwidth * hop_cycles * ln(nodes) / packet_bytes.
};

RadixChoice best_radix(NodeId nodes, double bandwidth, double hop_cycles, double packet_bytes);

}  // namespace weft
