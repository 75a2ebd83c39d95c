#include <weft/fabric/collective_fabric.hpp>

#include <fmt/format.h>

#include <weft/analysis/deadlock.hpp>
#include <weft/config/network_settings.hpp>
#include <weft/core/error.hpp>
#include <weft/fabric/ejector.hpp>
#include <weft/fabric/injector.hpp>
#include <weft/router/collective_router.hpp>
#include <weft/routing/routings.hpp>
#include <weft/topology/topologies.hpp>

namespace weft {
namespace {

NetworkSpec network_spec_of(const CollectiveSpec& given) {
    NetworkSpec spec;
    spec.topology = given.topology;
    spec.routing = given.routing;
    spec.vcs = 1;
    spec.buffer = given.buffer;
    spec.link_latency = given.link_latency;
    spec.clock_hertz = given.clock_hertz;
    spec.clocking = given.clocking;
    network_settings(spec).validate();
    return spec;
}

std::unique_ptr<Routing> one_channel_routing(const Topology& topology, const NetworkSpec& spec) {
    NetworkSpec roomy = spec;
    roomy.vcs = mask_bits;
    const RoutingTraits traits = make_routing(topology, roomy)->traits();
    const std::string name = routing_name(topology, spec);
    if (traits.classes != 1 || traits.choice != Choice::oblivious) {
        throw InputError{
            fmt::format("a collective network needs an oblivious routing for one virtual channel, and {} on "
                        "{} is none; try up-down",
                        name, topology.name)};
    }
    std::unique_ptr<Routing> routing = make_routing(topology, spec);
    if (needs_proof(topology, spec)) prove_before_run(topology, *routing, spec);
    return routing;
}

Topology with_reply_links(const Topology& forward) {
    Topology both = forward;
    for (RouterShape& shape : both.routers) {
        for (unsigned output = 0; output < shape.outputs; ++output) {
            if (shape.driver(output) == output) continue;
            throw InputError{"a collective network needs links from point to point, and " + forward.name +
                             " has shared ones; choose another topology"};
        }
        shape.drivers.clear();
        shape.inputs = shape.outputs = shape.inputs + shape.outputs;
    }
    const auto input_beside = [&](Port output) {
        return Port{output.router, forward.routers[output.router].inputs + output.index};
    };
    const auto output_beside = [&](Port input) {
        return Port{input.router, forward.routers[input.router].outputs + input.index};
    };
    for (const Channel& channel : forward.channels) {
        Channel& back = both.channels.emplace_back(channel);
        back.from = output_beside(channel.to);
        back.to = input_beside(channel.from);
    }
    for (const Terminal& terminal : forward.terminals) {
        Terminal& back = both.terminals.emplace_back(terminal);
        back.injection = input_beside(terminal.ejection);
        back.ejection = output_beside(terminal.injection);
    }
    return both;
}

}  // namespace

CollectiveFabric::CollectiveFabric(const CollectiveSpec& spec, PacketSink& sink)
    : spec_{network_spec_of(spec)},
      topology_{make_topology(spec_)},
      routing_{one_channel_routing(topology_, spec_)},
      two_way_{with_reply_links(topology_)},
      shared_{*routing_, spec.combining, sink},
      fabric_{spec_, two_way_, no_routing_, *this, 1, {}} {}

std::unique_ptr<Router> CollectiveFabric::make_router(const char* name, const RouterSite& site) {
    return make_module<RouterOf<CollectiveRouter>>(name, site, topology_.routers[site.id], shared_);
}

std::unique_ptr<NetworkInterface> CollectiveFabric::make_interface(const char* name,
                                                                   const InterfaceSite& site) {
    return make_module<InterfaceOf<Injector, Ejector>>(name, site);
}

Cycle CollectiveFabric::latency(const LoneTrip& trip) const {
    return 2 * Cycle{trip.hops + 1} + trip.links + trip.flits;
}

}  // namespace weft
