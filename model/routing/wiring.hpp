#pragma once

#include <cstdint>
#include <vector>

#include <weft/topology/topology.hpp>

namespace weft {

/// A topology's channels, indexed by router.
class Wiring {
public:
    using Distance = std::uint16_t;
    static constexpr Distance unreachable = 0xffff;
    static constexpr std::uint32_t no_channel = ~std::uint32_t{0};

    struct Link {
        std::uint32_t channel;
        RouterId peer;  ///< The router at the other end.
        unsigned port;  ///< At this end.
    };
    using Links = std::vector<std::vector<Link>>;  ///< By router.

    explicit Wiring(const Topology& topology);

    [[nodiscard]] const Links& outputs() const { return outputs_; }
    [[nodiscard]] const Links& inputs() const { return inputs_; }

    /// The channel that starts at an output, or `no_channel`.
    [[nodiscard]] std::uint32_t channel_from(RouterId router, unsigned port) const {
        return port < by_port_[router].size() ? by_port_[router][port] : no_channel;
    }

    /// Searches breadth first from `queue`, over the links whose channel is `usable`, into the routers whose
    /// distance is `unreachable`. Leaves all that it visited in `queue`.
    template <class Usable>
    static void spread(const Links& links, std::vector<RouterId>& queue, Distance* distances, Usable usable) {
        for (std::size_t next = 0; next < queue.size(); ++next) {
            const RouterId router = queue[next];
            for (const Link& link : links[router]) {
                if (distances[link.peer] != unreachable || !usable(link.channel)) continue;
                distances[link.peer] = distances[router] + 1;
                queue.push_back(link.peer);
            }
        }
    }

    /// The distance of each router from the nearest of `origins`, along `links`.
    template <class Usable>
    static std::vector<Distance> distances(const Links& links, std::vector<RouterId> origins, Usable usable) {
        std::vector<Distance> result(links.size(), unreachable);
        for (const RouterId origin : origins) result[origin] = 0;
        spread(links, origins, result.data(), usable);
        return result;
    }

private:
    Links outputs_;
    Links inputs_;
    std::vector<std::vector<std::uint32_t>> by_port_;
};

/// Whether an output of a router is the way out to a node.
inline bool is_ejection(const Topology& topology, NodeId node, RouterId router, unsigned port) {
    const Port& ejection = topology.terminals[node].ejection;
    return ejection.router == router && ejection.index == port;
}

/// Throws InputError if a table with an entry for each router and node is past the limit.
void require_table_size(const Topology& topology, const std::string& purpose);

}  // namespace weft
