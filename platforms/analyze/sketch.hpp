#pragma once

#include <string>
#include <vector>

#include <weft/topology/topology.hpp>

namespace weft {

/// A channel's line. It is straight unless `control` draws it aside.
struct Stroke {
    Point from;
    Point control;
    Point to;
};

/// A node, with its line to a router. One that sits on its router has no mark of its own.
struct NodeMark {
    NodeId node = 0;
    Point at;
    Point router;
    bool on_router = false;
};

/// A floor plan in pixels, spread out so that no routers overlap. All coordinates are positive.
struct Sketch {
    static constexpr double router_side = 26;
    static constexpr double node_radius = 10;

    std::vector<Point> routers;
    std::vector<double> router_heights;
    std::vector<Stroke> channels;
    std::vector<NodeMark> nodes;  ///< A multistage network shows each node twice, at the left and the right.
    Point size;
};

Sketch sketch_of(const Topology& topology);

/// A colour from pale blue, for a `share` of 0, through to dark red for 1.
std::string heat_colour(double share);

}  // namespace weft
