#include <weft/router/unbuffered_scope.hpp>

#include <fmt/format.h>

#include <weft/config/flow_settings.hpp>
#include <weft/core/bits.hpp>
#include <weft/core/error.hpp>
#include <weft/routing/wiring.hpp>
#include <weft/topology/domains.hpp>

namespace weft {
namespace {

[[noreturn]] void refuse(const NetworkSpec& spec, const std::string& reason) {
    throw InputError{fmt::format("{} flow control {}", name_of(spec.flow.control), reason)};
}

void require_lockstep(const NetworkSpec& spec, const Topology& topology) {
    const Clocks clocks{spec, topology};
    bool in_step = true;
    for (RouterId id = 0; id < topology.routers.size(); ++id)
        in_step &= clocks.of_router(id) == spec.clock_hertz;
    for (NodeId node = 0; node < topology.nodes(); ++node)
        in_step &= clocks.of_node(node) == spec.clock_hertz;
    for (const Channel& channel : topology.channels)
        in_step &= clocks.of_link(channel) == spec.clock_hertz && clocks.phits(channel) == 1;
    if (in_step) return;
    refuse(spec,
           "has no buffers in which flits could wait for a slower part; use one clock and links as wide as a "
           "flit, or wormhole");
}

void require_room_to_deflect(const NetworkSpec& spec, const Topology& topology) {
    const Wiring wiring{topology};
    for (RouterId id = 0; id < topology.routers.size(); ++id) {
        const RouterShape& shape = topology.routers[id];
        const auto refuse_router = [&](const std::string& fault) {
            refuse(spec, fmt::format("needs a link out for every flit that arrives, and router {} of {} {}; "
                                     "use drop, or a topology such as a mesh",
                                     id, topology.name, fault));
        };
        if (wiring.inputs()[id].size() > wiring.outputs()[id].size())
            refuse_router("has more links in than out");
        for (unsigned output = 0; output < shape.outputs; ++output) {
            if (shape.driver(output) != output) refuse_router("has outputs that share their wires");
        }
        if (std::max(shape.inputs, shape.outputs) > mask_bits) {
            refuse(spec, fmt::format("takes routers of up to {} ports, and {} has larger ones; use drop",
                                     mask_bits, topology.name));
        }
    }
}

}  // namespace

void require_unbuffered_scope(const NetworkSpec& spec, const Topology& topology, const Routing& routing) {
    const FlowControl control = spec.flow.control;
    refuse_ignored(spec, {"network.router.", "network.vcs", "network.ring_channels", "network.recovery",
                          "network.selection"});
    if (spec.has_faults())
        refuse(spec, "has no reserve channels to lead round a fault; leave the fault out, or use wormhole");
    require_lockstep(spec, topology);
    if (control == FlowControl::minbd && spec.arbitration != Arbitration::automatic)
        refuse(spec,
               "knows no ages, priorities or turns; leave out network.arbitration and any priorities, or use "
               "deflection");
    if (spec.arbitration == Arbitration::round_robin)
        refuse(spec, "is free of livelock only if the oldest wins; leave out network.arbitration");

    if (control == FlowControl::deflection || control == FlowControl::minbd) {
        if (!spec.routing.empty() && spec.routing != topology.usual_routing)
            refuse(
                spec,
                "takes any free link that leads nearer, and follows no routing; leave out network.routing");
        require_room_to_deflect(spec, topology);
        return;
    }
    refuse_ignored(spec, {"network.buffer"});
    if (control == FlowControl::circuit) refuse_ignored(spec, {"network.throttle."});
    if (!routing.is_oblivious())
        refuse(spec,
               fmt::format("has no buffers for {} routing to adapt to; use an oblivious one, such as {}",
                           spec.routing, topology.usual_routing));
}

}  // namespace weft
