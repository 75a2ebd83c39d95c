#include <weft/topology/distances.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>

namespace weft {
namespace {

constexpr unsigned unreached = std::numeric_limits<unsigned>::max();

std::vector<unsigned> distances_from(RouterId start, const std::vector<std::vector<RouterId>>& successors) {
    std::vector<unsigned> distances(successors.size(), unreached);
    std::vector<RouterId> found{start};
    distances[start] = 0;
    for (std::size_t next = 0; next < found.size() && found.size() < successors.size(); ++next) {
        const RouterId router = found[next];
        for (const RouterId successor : successors[router]) {
            if (distances[successor] != unreached) continue;
            distances[successor] = distances[router] + 1;
            found.push_back(successor);
        }
    }
    return distances;
}

}  // namespace

unsigned measure_diameter(const Topology& topology) {
    const std::size_t routers = topology.routers.size();
    if (routers > limits::searched_routers) {
        throw InputError{fmt::format("it has {} routers, and the limit for its kind is {}", routers,
                                     limits::searched_routers)};
    }
    std::vector<std::vector<RouterId>> successors(routers);
    for (const Channel& channel : topology.channels)
        successors[channel.from.router].push_back(channel.to.router);
    std::vector<std::optional<NodeId>> first_node(routers);
    for (NodeId node = topology.nodes(); node-- > 0;)
        first_node[topology.terminals[node].ejection.router] = node;
    const auto name = [&](RouterId router) {
        return fmt::format("router {}{}", router,
                           first_node[router] ? fmt::format(" (node {})", *first_node[router]) : "");
    };

    unsigned diameter = 0;
    for (RouterId from = 0; from < routers; ++from) {
        const auto distances = distances_from(from, successors);
        for (RouterId to = 0; to < routers; ++to) {
            if (distances[to] == unreached) {
                throw InputError{fmt::format("the network is not connected: {} cannot reach {}; add a link",
                                             name(from), name(to))};
            }
            if (first_node[from] && first_node[to]) diameter = std::max(diameter, distances[to]);
        }
    }
    return diameter;
}

}  // namespace weft
