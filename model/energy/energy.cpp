#include <weft/energy/energy.hpp>

#include <map>

namespace weft {

Energy energy_of(const Activity& activity, const Technology& technology, const Topology& topology,
                 const NetworkSpec& spec) {
    // Parts of one size are priced together.
    struct Use {
        double parts = 0;
        double flits = 0;
    };
    std::map<double, Use> by_length;
    std::map<std::pair<unsigned, unsigned>, Use> by_shape;
    const auto shape_of = [&](RouterId router) {
        return std::pair{topology.routers[router].inputs, topology.routers[router].outputs};
    };
    const auto add_output = [&](RouterId router, double length, double flits) {
        by_length[length].parts += 1;
        by_length[length].flits += flits;
        by_shape[shape_of(router)].flits += flits;
    };
    for (RouterId router = 0; router < topology.routers.size(); ++router)
        by_shape[shape_of(router)].parts += 1;
    for (std::size_t i = 0; i < topology.channels.size(); ++i) {
        const Channel& channel = topology.channels[i];
        add_output(channel.from.router, channel.length, static_cast<double>(activity.channel_flits[i]));
    }
    for (const Terminal& terminal : topology.terminals) {
        add_output(terminal.ejection.router, spec.tile_pitch,
                   static_cast<double>(activity.ejected_flits) / topology.nodes());
    }

    const double bits = 8.0 * spec.flit_bytes;
    Energy energy{.routing = static_cast<double>(activity.routes) * technology.route};
    double watts = 0;
    for (const auto& [length, use] : by_length) {
        energy.links += use.flits * technology.link.at(length, bits);
        watts += use.parts * technology.link_leakage.at(length, bits);
    }
    for (const auto& [shape, use] : by_shape) {
        const double inputs = shape.first;
        const double outputs = shape.second;
        energy.buffers += use.flits * (technology.buffer_write.at(spec.buffer, bits) +
                                       technology.buffer_read.at(spec.buffer, bits));
        energy.crossbars += use.flits * technology.crossbar.at((inputs + outputs) / 2, bits);
        watts +=
            use.parts * (inputs * spec.vcs * technology.buffer_leakage.at(spec.buffer, bits) +
                         technology.crossbar_leakage.at(inputs * outputs, bits) + technology.route_leakage);
    }
    energy.leakage = watts * activity.seconds;
    return energy;
}

}  // namespace weft
