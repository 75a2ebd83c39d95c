#pragma once

#include <tuple>
#include <vector>

#include <weft/config/network_spec.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

/// The parts that a network is built from. Each plane has its own copy of the routers and links.
struct Hardware {
    /// Connected ports only.
    struct Ports {
        unsigned inputs = 0;
        unsigned outputs = 0;
        unsigned nodes = 0;  ///< The inputs that come from nodes.

        bool operator<(const Ports& other) const {
            return std::tie(inputs, outputs, nodes) < std::tie(other.inputs, other.outputs, other.nodes);
        }
    };

    struct Link {
        RouterId from = 0;  ///< A node's links have its router at both ends.
        RouterId to = 0;
        double length = 0;  ///< In millimetres. The drops of a multidrop channel all have the longest's.
        unsigned bits = 0;
        unsigned phits = 1;
        unsigned crossings = 0;  ///< From one clock to another.
        bool has_own_wires = true;
    };

    struct Plane {
        FlowControl control = FlowControl::wormhole;
        unsigned port_vcs = 0;  ///< Over the virtual networks that it carries.
    };

    NetworkSpec spec;
    std::vector<Ports> routers{};
    std::vector<Link> channels{};    ///< In the topology's order.
    std::vector<Link> injections{};  ///< By node.
    std::vector<Link> ejections{};
    std::vector<Plane> planes{};

    [[nodiscard]] double flit_bits() const { return 8.0 * spec.flit_bytes; }

    /// The flits that the queue at a change of clock holds: enough for a pointer's way there and back.
    [[nodiscard]] double crossing_depth() const { return 2.0 * (spec.domains.synchronizer + 1); }
};

Hardware hardware_of(const Topology& topology, const NetworkSpec& spec, unsigned virtual_networks);

/// What is inside one router, and what a flit uses on its way through.
struct RouterParts {
    struct Buffers {
        double count = 0;
        double depth = 0;   ///< In flits.
        double visits = 0;  ///< How many of them a flit is written to and read from.
    };

    std::vector<Buffers> buffers;
    double switch_inputs = 0;
    double switch_outputs = 0;
    double requests = 0;       ///< The inputs of all its arbiters.
    double flit_requests = 0;  ///< Those of the arbiters that each flit passes.
    double head_requests = 0;  ///< Those that only a head passes.
    bool routes_each_flit = false;
};

RouterParts parts_of(Hardware::Ports ports, Hardware::Plane plane, const NetworkSpec& spec);

}  // namespace weft
