#pragma once

#include <memory>
#include <vector>

#include <weft/analysis/route_graph.hpp>
#include <weft/analysis/traffic_matrix.hpp>
#include <weft/config/network_spec.hpp>

namespace weft {

/// What a spec describes, without the modules that would simulate it.
class RoutedNetwork {
public:
    /// Throws InputError.
    explicit RoutedNetwork(NetworkSpec spec);
    RoutedNetwork(const RoutedNetwork&) = delete;
    RoutedNetwork& operator=(const RoutedNetwork&) = delete;

    [[nodiscard]] const NetworkSpec& spec() const { return spec_; }
    [[nodiscard]] const Topology& topology() const { return topology_; }
    [[nodiscard]] const Routing& routing() const { return *routing_; }

    /// Whether no fault ever takes a node out.
    [[nodiscard]] bool serves(NodeId node) const { return routing_->lifetime(node) == never; }

    /// A walker over the routes of `routing`, which is the network's or a part of it, once all faults have
    /// begun.
    [[nodiscard]] RouteGraph routes(const Routing& routing) const;

    /// The flits that each channel carries in a cycle.
    [[nodiscard]] std::vector<double> loads(const TrafficMatrix& traffic) const;

private:
    NetworkSpec spec_;
    Topology topology_;
    std::unique_ptr<Routing> routing_;
};

}  // namespace weft
