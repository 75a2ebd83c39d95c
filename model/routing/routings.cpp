#include <weft/routing/routings.hpp>

#include <fmt/format.h>

#include <algorithm>

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>
#include <weft/routing/dimension_order.hpp>

namespace weft {
namespace {

RoutingKind find_routing(const Topology& topology, std::string_view name) {
    std::vector<RoutingKind> kinds = topology.routings;
    for (const RoutingKind& kind : routing_kinds()) {
        if (std::ranges::count(kinds, kind.name, &RoutingKind::name) == 0) kinds.push_back(kind);
    }
    return find_named(kinds, name, "routing");
}

}  // namespace

std::span<const RoutingKind> routing_kinds() {
    static const std::vector<RoutingKind> kinds{
        {"dor", "Dimension order: one dimension after another, the shorter way round a ring.",
         make_dimension_order},
        {"xy", "Another name for dor.", make_dimension_order},
        {"yx", "Dimension order, from the last dimension to the first.", make_reverse_order},
    };
    return kinds;
}

std::unique_ptr<Routing> make_routing(const Topology& topology, const NetworkSpec& spec) {
    const RoutingKind kind =
        find_routing(topology, spec.routing.empty() ? topology.usual_routing : spec.routing);
    std::unique_ptr<Routing> routing = kind.make(topology, spec);
    if (const unsigned needed = routing->traits().classes; spec.vcs < needed) {
        throw InputError{
            fmt::format("{} with {} routing needs {} virtual channels to avoid deadlock, and --vcs is {}",
                        topology.name, kind.name, needed, spec.vcs)};
    }
    return routing;
}

std::unique_ptr<Routing> make_usual_routing(const Topology& topology, NetworkSpec spec, unsigned vcs) {
    spec.vcs = std::max(vcs, 1U);
    return find_routing(topology, topology.usual_routing).make(topology, spec);
}

}  // namespace weft
