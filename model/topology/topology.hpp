#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <weft/core/types.hpp>

namespace weft {

/// A place on the floor plan, in millimetres. y grows downward.
struct Point {
    double x = 0;
    double y = 0;
};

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
    double length = 0;         ///< In millimetres.
};

/// Where a node's packets enter and leave the network.
struct Terminal {
    Port injection;
    Port ejection;
    unsigned latency = 1;
    double clock_hertz = 0;  ///< Of the node's interface; 0 for that of its router.
    Point position{};        ///< Of the node.
    double injection_length = 0;
    double ejection_length = 0;
};

/// A router's port counts. Some ports may be unconnected, as at the edge of a mesh.
struct RouterShape {
    unsigned inputs = 0;
    unsigned outputs = 0;
    double clock_hertz = 0;  ///< 0 for the network's.
    Point position{};
    /// By output, or empty where each drives its own wires. Outputs with the same driver are the drops of one
    /// multidrop channel: each has its own buffers and credits, and together they carry one flit per cycle.
    std::vector<unsigned> drivers{};

    /// The output whose wires `output` uses.
    [[nodiscard]] unsigned driver(unsigned output) const {
        return drivers.empty() ? output : drivers[output];
    }
};

/// Coordinates in several dimensions, counted with the first dimension fastest.
struct Grid {
    std::vector<unsigned> sizes;
    bool wraps = false;
    bool one_port =
        false;  ///< A hypercube has one neighbour in each dimension, so one port serves both ways.

    [[nodiscard]] std::vector<unsigned> coordinates(NodeId node) const;
    [[nodiscard]] NodeId node_at(const std::vector<unsigned>& coordinates) const;

    [[nodiscard]] unsigned port(unsigned dimension, bool down) const {
        return one_port ? dimension : 2 * dimension + (down ? 1 : 0);
    }
    /// The port of a router's first node.
    [[nodiscard]] unsigned terminal_port() const { return port(static_cast<unsigned>(sizes.size()), false); }
};

class Routing;
struct NetworkSpec;
struct Topology;

/// A routing by name.
struct RoutingKind {
    std::string name;
    std::string help;
    /// The routing may keep a reference to the topology, but not to the spec.
    std::function<std::unique_ptr<Routing>(const Topology&, const NetworkSpec&)> make;
};

/// A network as data.
struct Topology {
    std::string name;                  ///< Such as "clos:3,2,4".
    std::string kind;                  ///< Such as "clos".
    std::vector<unsigned> parameters;  ///< What the kind's own routing needs; its builder says what they are.
    std::string usual_routing;  ///< Oblivious and free of deadlock. valiant, ugal and adaptive build on it.
    std::vector<RoutingKind> routings;  ///< Its own, which hide any general ones of the same name.

    std::vector<RouterShape> routers;
    std::vector<Channel> channels;
    std::vector<Terminal> terminals;  ///< By node. A router may serve any number of nodes.

    /// The routers of a mesh, torus, hypercube or concentrated mesh. Other topologies leave its sizes empty.
    Grid grid;
    /// How traffic patterns see the nodes: one row, unless the topology suggests more dimensions.
    Grid node_grid;
    /// Of a one-way multistage network, the routers in each stage; they are numbered stage by stage.
    std::vector<unsigned> stages;

    unsigned diameter = 0;              ///< The most channels on a shortest path from one node to another.
    std::optional<unsigned> bisection;  ///< One-way channels between two halves of the nodes, where known.
    bool symmetric = false;             ///< Known to look the same from every node.

    [[nodiscard]] NodeId nodes() const { return static_cast<NodeId>(terminals.size()); }
};

}  // namespace weft
