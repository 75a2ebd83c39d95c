#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <weft/config/network_spec.hpp>
#include <weft/topology/builder.hpp>

namespace weft {

/// A network as a file describes it, with no ports yet. Positions are in tiles.
struct Graph {
    struct Router {
        std::optional<Point> position;
        double clock_hertz = 0;
    };

    struct Node {
        RouterId router = 0;
        unsigned latency = unset_latency;
        double clock_hertz = 0;
        std::optional<Point> position{};
    };

    /// One way.
    struct Link {
        RouterId from = 0;
        RouterId to = 0;
        unsigned latency = unset_latency;
        unsigned width_bytes = 0;
        double clock_hertz = 0;
    };

    std::map<RouterId, Router> routers;
    std::map<NodeId, Node> nodes;
    std::vector<Link> links;

    /// Throws InputError for a link from a router to itself.
    static void require_two_routers(RouterId from, RouterId to);
};

/// The topology of a graph that a program has filled in. Routers need no entry of their own. A router's ports
/// are its nodes, then its links in the graph's order. Throws InputError.
Topology make_topology(const std::string& name, Graph graph, const NetworkSpec& spec);

/// Each throws InputError, with `path` and the line.
Graph parse_anynet(const std::string& text, const std::string& path);
Graph parse_yaml_graph(const std::string& text, const std::string& path);

}  // namespace weft
