#pragma once

#include <memory>
#include <span>
#include <string_view>

#include <weft/config/network_spec.hpp>
#include <weft/routing/routing.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

struct RoutingKind {
    std::string_view name;
    std::string_view help;
    std::unique_ptr<Routing> (*make)(const Topology&, const NetworkSpec&);
};

std::span<const RoutingKind> routing_kinds();

/// Makes the routing that `spec` names, or the topology's usual one. Throws InputError.
std::unique_ptr<Routing> make_routing(const Topology& topology, const NetworkSpec& spec);

}  // namespace weft
