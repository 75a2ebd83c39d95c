#pragma once

#include <weft/fabric/collective_network.hpp>
#include <weft/fabric/fabric.hpp>

namespace weft {

/// The routers, links and interfaces of a collective network. `sink` gets the packets at every interface.
class CollectiveFabric final : Mechanism {
public:
    CollectiveFabric(const CollectiveSpec& spec, PacketSink& sink);

    [[nodiscard]] const Topology& topology() const { return topology_; }
    CollectiveContext& shared() { return shared_; }
    Fabric& fabric() { return fabric_; }

private:
    /// The interfaces need no routes: a message brings its own.
    struct NoRouting final : Routing {
        void route(const Position& /*at*/, Hops& /*hops*/) const override {}
    };

    std::unique_ptr<Router> make_router(const char* name, const RouterSite& site) override;
    std::unique_ptr<NetworkInterface> make_interface(const char* name, const InterfaceSite& site) override;
    [[nodiscard]] Cycle latency(const LoneTrip& trip) const override;

    NetworkSpec spec_;
    Topology topology_;
    std::unique_ptr<Routing> routing_;
    Topology two_way_;
    NoRouting no_routing_;
    CollectiveContext shared_;
    Fabric fabric_;
};

}  // namespace weft
