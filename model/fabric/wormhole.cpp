#include <cmath>

#include <weft/fabric/batched_router.hpp>
#include <weft/fabric/ejector.hpp>
#include <weft/fabric/injector.hpp>
#include <weft/fabric/mechanism.hpp>
#include <weft/fabric/network_interface.hpp>
#include <weft/fabric/router_variants.hpp>
#include <weft/router/buffered_scope.hpp>
#include <weft/router/vc_router.hpp>

namespace weft {
namespace {

class Buffered final : public Mechanism {
public:
    Buffered(const NetworkSpec& spec, const Topology& topology, const Routing& routing)
        : spec_{spec}, topology_{topology}, limit_{packet_limit(spec, topology)} {
        require_buffered_scope(spec, topology, routing);
    }

    std::unique_ptr<Router> make_router(const char* name, const RouterSite& site) override {
        require_router_size(spec_, site.shape, site.context.port_vcs, topology_.routers.size());
        if (auto variant = make_router_variant(name, site, topology_, limit_)) return variant;
        return make_module<BatchedRouter<VcRouter>>(name, site);
    }

    std::unique_ptr<NetworkInterface> make_interface(const char* name, const InterfaceSite& site) override {
        return make_module<InterfaceOf<Injector, Ejector>>(name, site);
    }

    [[nodiscard]] Cycle latency(const LoneTrip& trip) const override {
        const RouterSpec& router = spec_.router;
        const double stages = router.bypass ? 1 : StageTiming::head_delay(router) / router.internal_speedup;
        const unsigned storing = spec_.flow.control == FlowControl::store_and_forward ? trip.flits - 1 : 0;
        return (trip.hops + 1) * (static_cast<Cycle>(std::ceil(stages)) + storing) + trip.links + trip.flits;
    }

private:
    const NetworkSpec& spec_;
    const Topology& topology_;
    PacketLimit limit_;
};

}  // namespace

std::unique_ptr<Mechanism> make_buffered(const NetworkSpec& spec, const Topology& topology,
                                         const Routing& routing) {
    return std::make_unique<Buffered>(spec, topology, routing);
}

}  // namespace weft
