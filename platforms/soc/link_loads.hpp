#pragma once

#include <weft/routing/route_sampler.hpp>
#include <weft/topology/topology.hpp>

#include "platforms/soc/platform_result.hpp"

namespace weft {

/// How full each link was in a run, and with whose flits. The links from and to nodes count too.
class LinkLoads {
public:
    struct Link {
        std::string name;
        double capacity = 1;  ///< In flits per cycle of the network's clock.
        double flits = 0;
        std::map<std::size_t, double> by_device{};  ///< Estimated from the routing function.
    };

    explicit LinkLoads(const PlatformResult& result);

    /// The fullest on a device's routes. Of equals, one between routers.
    [[nodiscard]] const Link& fullest_for(std::size_t device) const;
    [[nodiscard]] const Link& fullest() const;
    [[nodiscard]] double utilization(const Link& link) const { return link.flits / link.capacity / cycles_; }

private:
    void add_links(const NetworkSpec& spec);
    void add_trips(std::size_t device, NodeId from, NodeId to, std::uint64_t flits, Dice& dice);

    Topology topology_;
    std::unique_ptr<Routing> routing_;
    RouteSampler sampler_;
    double cycles_;
    std::vector<Link> links_;  ///< The channels, then each node's injection and ejection.
};

}  // namespace weft
