#include <weft/fabric/router_variants.hpp>

#include <weft/fabric/batched_router.hpp>
#include <weft/router/buffered_scope.hpp>
#include <weft/router/buffered_switch.hpp>
#include <weft/router/bypass_router.hpp>
#include <weft/router/packet_router.hpp>
#include <weft/router/refined_router.hpp>
#include <weft/router/voq_router.hpp>
#include <weft/routing/bubble_rings.hpp>

namespace weft {

std::unique_ptr<Router> make_router_variant(const char* name, const RouterSite& site,
                                            const Topology& topology, const PacketLimit& limit) {
    const NetworkSpec& spec = site.context.spec;
    if (moves_whole_packets(spec)) {
        std::optional<Bubbles> bubbles;
        if (uses_bubbles(spec, topology)) {
            bubbles.emplace(along_rings(topology, site.shape), site.shape.outputs, site.context.port_vcs,
                            spec.buffer, spec.router.packet_slots);
        }
        return make_module<BatchedRouter<PacketRouter>>(name, site, limit, std::move(bubbles));
    }
    if (is_refined(spec)) return make_module<RouterOf<RefinedRouter>>(name, site);
    if (queues_for_links(spec.router) || spec.router.hold_switch)
        return make_module<RouterOf<SpeedupRouter>>(name, site);
    if (spec.router.bypass) return make_module<RouterOf<BypassRouter>>(name, site);
    switch (spec.router.organization) {
        case Organization::virtual_output_queues:
            return make_module<RouterOf<VoqRouter>>(name, site);
        case Organization::output_queued:
            return make_module<RouterOf<BufferedSwitch<OutputBuffers>>>(name, site);
        case Organization::crosspoint:
            return make_module<RouterOf<BufferedSwitch<CrosspointBuffers>>>(name, site);
        case Organization::input_queued:
            break;
    }
    return nullptr;
}

}  // namespace weft
