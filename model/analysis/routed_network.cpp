#include <weft/analysis/routed_network.hpp>

#include <weft/analysis/channel_loads.hpp>
#include <weft/config/network_settings.hpp>
#include <weft/routing/routings.hpp>
#include <weft/topology/topologies.hpp>

namespace weft {

RoutedNetwork::RoutedNetwork(NetworkSpec spec) : spec_{std::move(spec)} {
    network_settings(spec_).validate();
    spec_.allow_deadlock = true;  // so that the proof can show the cycle
    topology_ = make_topology(spec_);
    routing_ = make_routing(topology_, spec_);
}

RouteGraph RoutedNetwork::routes(const Routing& routing) const {
    const auto changes = routing.changes();
    return {topology_, routing, spec_.vcs, {changes.empty() ? 0 : changes.back()}};
}

std::vector<double> RoutedNetwork::loads(const TrafficMatrix& traffic) const {
    return channel_loads(topology_, *routing_, spec_.vcs, std::cref(traffic));
}

}  // namespace weft
