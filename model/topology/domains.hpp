#pragma once

#include <weft/config/network_spec.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

/// Writes the spec's clocks and link widths into the topology. Throws InputError.
void apply_domains(const NetworkSpec& spec, Topology& topology);

/// The clock of each part of a network, in hertz, once the defaults are filled in.
class Clocks {
public:
    Clocks(const NetworkSpec& spec, const Topology& topology) : spec_{spec}, topology_{topology} {}

    [[nodiscard]] double of_router(RouterId router) const {
        return either(topology_.routers[router].clock_hertz, spec_.clock_hertz);
    }

    [[nodiscard]] double of_link(const Channel& channel) const {
        return either(channel.clock_hertz, of_router(channel.from.router));
    }

    [[nodiscard]] double of_node(NodeId node) const {
        const Terminal& terminal = topology_.terminals[node];
        return either(terminal.clock_hertz, of_router(terminal.injection.router));
    }

    /// The cycles for which a flit holds a link's wires.
    [[nodiscard]] unsigned phits(const Channel& channel) const {
        return channel.width_bytes == 0 ? 1
                                        : (spec_.flit_bytes + channel.width_bytes - 1) / channel.width_bytes;
    }

    /// The most flits that a link carries in a cycle of the network's clock.
    [[nodiscard]] double capacity(const Channel& channel) const;

private:
    static double either(double own, double usual) { return own != 0 ? own : usual; }

    const NetworkSpec& spec_;
    const Topology& topology_;
};

}  // namespace weft
