#include <weft/routing/routings.hpp>

#include <array>

#include <weft/core/text.hpp>
#include <weft/routing/dimension_order.hpp>

namespace weft {
namespace {

constexpr std::array<RoutingKind, 2> kinds{{
    {"dor", "Dimension order: one dimension after another, the shorter way round a ring.",
     make_dimension_order},
    {"xy", "Another name for dor.", make_dimension_order},
}};

}  // namespace

std::span<const RoutingKind> routing_kinds() {
    return kinds;
}

std::unique_ptr<Routing> make_routing(const Topology& topology, const NetworkSpec& spec) {
    const std::string& name = spec.routing.empty() ? topology.usual_routing : spec.routing;
    return find_named(kinds, name, "routing").make(topology, spec);
}

}  // namespace weft
