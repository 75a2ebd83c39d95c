#pragma once

#include <string>
#include <vector>

#include <weft/core/types.hpp>

namespace weft {

/// A router's input or output. Inputs and outputs are numbered apart.
struct Port {
    RouterId router = 0;
    unsigned index = 0;
};

/// A one-way link between routers.
struct Channel {
    Port from;
    Port to;
    unsigned latency = 1;      ///< In cycles of the link's clock.
    unsigned width_bytes = 0;  ///< 0 for a whole flit.
    double clock_hertz = 0;    ///< 0 for that of the router at its start.
};

/// Where a node's packets enter and leave the network.
struct Terminal {
    Port injection;
    Port ejection;
    unsigned latency = 1;
    double clock_hertz = 0;  ///< Of the node's interface; 0 for that of its router.
};

/// A router's port counts. Some ports may be unconnected, as at the edge of a mesh.
struct RouterShape {
    unsigned inputs = 0;
    unsigned outputs = 0;
    double clock_hertz = 0;  ///< 0 for the network's.
};

/// The coordinates of a mesh or torus. Nodes count with the first dimension fastest.
struct Grid {
    std::vector<unsigned> sizes;
    bool wraps = false;

    [[nodiscard]] std::vector<unsigned> coordinates(NodeId node) const;
    [[nodiscard]] NodeId node_at(const std::vector<unsigned>& coordinates) const;

    [[nodiscard]] static unsigned port(unsigned dimension, bool down) {
        return 2 * dimension + (down ? 1 : 0);
    }
    [[nodiscard]] unsigned terminal_port() const { return 2 * static_cast<unsigned>(sizes.size()); }
};

/// A network as data.
struct Topology {
    std::string name;
    std::string usual_routing;
    std::vector<RouterShape> routers;
    std::vector<Channel> channels;
    std::vector<Terminal> terminals;  ///< By node.
    Grid grid;
    unsigned diameter = 0;  ///< In channels.

    [[nodiscard]] NodeId nodes() const { return static_cast<NodeId>(terminals.size()); }
};

}  // namespace weft
