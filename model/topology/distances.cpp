#include <weft/topology/distances.hpp>

#include <fmt/format.h>

#include <algorithm>

#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>
#include <weft/routing/wiring.hpp>

namespace weft {

unsigned measure_diameter(const Topology& topology) {
    const std::size_t routers = topology.routers.size();
    if (routers > limits::searched_routers) {
        throw InputError{fmt::format("it has {} routers, and the limit for its kind is {}", routers,
                                     limits::searched_routers)};
    }
    const Wiring wiring{topology};
    std::vector<std::optional<NodeId>> first_node(routers);
    for (NodeId node = topology.nodes(); node-- > 0;)
        first_node[topology.terminals[node].ejection.router] = node;
    const auto name = [&](RouterId router) {
        return fmt::format("router {}{}", router,
                           first_node[router] ? fmt::format(" (node {})", *first_node[router]) : "");
    };

    unsigned diameter = 0;
    for (RouterId from = 0; from < routers; ++from) {
        const auto distances =
            Wiring::distances(wiring.outputs(), {from}, [](std::uint32_t /*channel*/) { return true; });
        for (RouterId to = 0; to < routers; ++to) {
            if (distances[to] == Wiring::unreachable) {
                throw InputError{fmt::format("the network is not connected: {} cannot reach {}; add a link",
                                             name(from), name(to))};
            }
            if (first_node[from] && first_node[to]) diameter = std::max<unsigned>(diameter, distances[to]);
        }
    }
    return diameter;
}

}  // namespace weft
