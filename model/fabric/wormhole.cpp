#include <weft/fabric/ejector.hpp>
#include <weft/fabric/injector.hpp>
#include <weft/fabric/mechanism.hpp>
#include <weft/fabric/network_interface.hpp>
#include <weft/fabric/router.hpp>
#include <weft/router/vc_router.hpp>

namespace weft {
namespace {

class Wormhole final : public Mechanism {
public:
    explicit Wormhole(const NetworkSpec& spec) : head_delay_{StageTiming::head_delay(spec.router)} {}

    std::unique_ptr<Router> make_router(const char* name, const RouterSite& site) override {
        return std::make_unique<RouterOf<VcRouter>>(name, site);
    }

    std::unique_ptr<NetworkInterface> make_interface(const char* name, const InterfaceSite& site) override {
        return std::make_unique<InterfaceOf<Injector, Ejector>>(name, site);
    }

    [[nodiscard]] Cycle latency(const LoneTrip& trip) const override {
        return (trip.hops + 1) * head_delay_ + trip.links + trip.flits;
    }

private:
    Cycle head_delay_;
};

}  // namespace

std::unique_ptr<Mechanism> make_wormhole(const NetworkSpec& spec) {
    return std::make_unique<Wormhole>(spec);
}

}  // namespace weft
