#include <weft/energy/hardware.hpp>

#include <algorithm>

#include <weft/analysis/wires.hpp>
#include <weft/router/router_context.hpp>
#include <weft/topology/domains.hpp>

namespace weft {
namespace {

unsigned changes(double from_hertz, double to_hertz) {
    return from_hertz != to_hertz ? 1 : 0;
}

void add_channels(Hardware& hardware, const Topology& topology, const Clocks& clocks) {
    for (const Channel& channel : topology.channels) {
        const unsigned phits = clocks.phits(channel);
        const double hertz = clocks.of_link(channel);
        hardware.channels.push_back({channel.from.router, channel.to.router, channel.length,
                                     8 * (phits == 1 ? hardware.spec.flit_bytes : channel.width_bytes), phits,
                                     changes(clocks.of_router(channel.from.router), hertz) +
                                         changes(hertz, clocks.of_router(channel.to.router))});
        ++hardware.routers[channel.to.router].inputs;
    }
    for (const Wire& wire : wires_of(topology)) {
        double length = 0;
        for (const unsigned drop : wire) length = std::max(length, topology.channels[drop].length);
        for (const unsigned drop : wire) {
            hardware.channels[drop].length = length;
            hardware.channels[drop].has_own_wires = drop == wire.front();
        }
        ++hardware.routers[topology.channels[wire.front()].from.router].outputs;
    }
}

void add_terminals(Hardware& hardware, const Topology& topology, const Clocks& clocks) {
    for (NodeId node = 0; node < topology.nodes(); ++node) {
        const Terminal& terminal = topology.terminals[node];
        const auto link = [&](RouterId router, double length) -> Hardware::Link {
            const unsigned crossings = changes(clocks.of_node(node), clocks.of_router(router));
            return {router, router, length, 8 * hardware.spec.flit_bytes, 1, crossings};
        };
        hardware.injections.push_back(link(terminal.injection.router, terminal.injection_length));
        hardware.ejections.push_back(link(terminal.ejection.router, terminal.ejection_length));
        ++hardware.routers[terminal.injection.router].inputs;
        ++hardware.routers[terminal.injection.router].nodes;
        ++hardware.routers[terminal.ejection.router].outputs;
    }
}

std::vector<Hardware::Plane> planes_of(const NetworkSpec& spec, unsigned virtual_networks) {
    const FlowSpec& flow = spec.flow;
    if (flow.planes.empty()) return {{flow.control, port_vcs_of(spec, virtual_networks)}};
    const auto plane_of = [&](std::size_t network) -> std::size_t {
        if (flow.class_planes.empty()) return std::min(network, flow.planes.size() - 1);
        return flow.class_planes[std::min(network, flow.class_planes.size() - 1)];
    };
    std::vector<Hardware::Plane> planes;
    for (const FlowControl control : flow.planes) {
        unsigned carried = 0;
        for (unsigned network = 0; network < virtual_networks; ++network)
            carried += plane_of(network) == planes.size() ? 1 : 0;
        planes.push_back({control, spec.vcs * std::max(carried, 1U)});
    }
    return planes;
}

/// Priced as separable allocators: an arbiter at each input, then one at each output.
RouterParts buffered_parts(double inputs, double outputs, double port_vcs, const NetworkSpec& spec) {
    const RouterSpec& router = spec.router;
    const double vcs = spec.vcs;
    const double depth = spec.buffer;
    RouterParts parts{
        {{inputs * port_vcs, depth, 1}}, inputs * router.input_speedup, outputs * router.output_speedup};
    if (router.organization == Organization::output_queued) {
        parts.buffers.push_back({outputs, router.queue != 0 ? router.queue : inputs * port_vcs * depth, 1});
    } else if (router.organization == Organization::crosspoint) {
        parts.buffers.push_back({inputs * outputs * port_vcs, router.queue != 0 ? router.queue : depth, 1});
    }
    // A packet stays in its virtual network, so only that one's channels compete.
    const double vc_requests = inputs * port_vcs * vcs + outputs * port_vcs * inputs * vcs;
    parts.requests = inputs * port_vcs + parts.switch_inputs * parts.switch_outputs + vc_requests;
    parts.flit_requests = (port_vcs + parts.switch_inputs) * router.switch_allocator.iterations;
    parts.head_requests = (vcs + inputs * vcs) * router.vc_allocator.iterations;
    return parts;
}

}  // namespace

Hardware hardware_of(const Topology& topology, const NetworkSpec& spec, unsigned virtual_networks) {
    Hardware hardware{spec, std::vector<Hardware::Ports>(topology.routers.size())};
    const Clocks clocks{spec, topology};
    add_channels(hardware, topology, clocks);
    add_terminals(hardware, topology, clocks);
    hardware.planes = planes_of(spec, virtual_networks);
    return hardware;
}

RouterParts parts_of(Hardware::Ports ports, Hardware::Plane plane, const NetworkSpec& spec) {
    const double inputs = ports.inputs;
    const double outputs = ports.outputs;
    if (is_buffered(plane.control)) return buffered_parts(inputs, outputs, plane.port_vcs, spec);

    // Each input has a register for each cycle that a flit spends in the router.
    const bool is_circuit = plane.control == FlowControl::circuit;
    const double stages = is_circuit ? 1 : 2;
    RouterParts parts{{{inputs * stages, 1, stages}}, inputs, outputs, inputs * outputs};
    (is_circuit ? parts.head_requests : parts.flit_requests) = inputs;
    parts.routes_each_flit = !is_circuit;
    if (plane.control == FlowControl::deflection || plane.control == FlowControl::minbd)
        parts.buffers.push_back({static_cast<double>(ports.nodes), static_cast<double>(spec.buffer), 0});
    if (plane.control == FlowControl::minbd)
        parts.buffers.push_back({1, static_cast<double>(spec.flow.side_buffer), 0});
    return parts;
}

}  // namespace weft
