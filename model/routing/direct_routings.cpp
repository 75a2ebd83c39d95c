#include <queue>

#include <weft/routing/own_routings.hpp>
#include <weft/routing/randomized.hpp>
#include <weft/routing/wiring.hpp>

namespace weft {
namespace {

/// One fixed path for each pair: the one with the least sum of link latencies.
class LeastLatency final : public Routing {
public:
    LeastLatency(const Topology& topology, unsigned vcs)
        : Routing{{.reads = Reads::no_input, .state_bits = 0}}, topology_{topology}, vcs_{all_vcs(vcs)} {
        require_table_size(topology, "least-latency routing");
        const Wiring wiring{topology};
        for (RouterId router = 0; router < topology.routers.size(); ++router)
            ports_.push_back(first_ports(wiring, router));
    }

    void route(const Position& at, Hops& hops) const override {
        const Port exit = topology_.terminals[at.destination].ejection;
        hops.push_back({vcs_, exit.router == at.router ? exit.index : ports_[at.router][exit.router]});
    }

private:
    /// Dijkstra's search. Of equal paths, the one through the lower routers is found first and stays.
    [[nodiscard]] std::vector<std::uint16_t> first_ports(const Wiring& wiring, RouterId origin) const {
        using Reached = std::pair<Cycle, RouterId>;
        std::vector<std::uint16_t> ports(topology_.routers.size());
        std::vector<Cycle> least(ports.size(), never);
        std::priority_queue<Reached, std::vector<Reached>, std::greater<>> frontier;
        frontier.emplace(least[origin] = 0, origin);
        while (!frontier.empty()) {
            const auto [latency, router] = frontier.top();
            frontier.pop();
            if (latency > least[router]) continue;
            for (const Wiring::Link& link : wiring.outputs()[router]) {
                const Cycle further = latency + topology_.channels[link.channel].latency;
                if (further >= least[link.peer]) continue;
                frontier.emplace(least[link.peer] = further, link.peer);
                ports[link.peer] = router == origin ? static_cast<std::uint16_t>(link.port) : ports[router];
            }
        }
        return ports;
    }

    const Topology& topology_;
    VcSet vcs_;
    std::vector<std::vector<std::uint16_t>> ports_;  ///< By router, then by the router to reach.
};

/// Another routing, which a packet leaves as soon as it is at its destination's router.
class EarlyExit final : public Routing {
public:
    EarlyExit(std::unique_ptr<Routing> routing, const Topology& topology, unsigned vcs)
        : Routing{routing->traits()}, routing_{std::move(routing)}, topology_{topology}, vcs_{all_vcs(vcs)} {}

    [[nodiscard]] RouteState start(NodeId source, NodeId destination, Dice& dice) const override {
        return routing_->start(source, destination, dice);
    }

    void route(const Position& at, Hops& hops) const override {
        const Port exit = topology_.terminals[at.destination].ejection;
        if (exit.router == at.router) return hops.push_back({vcs_, exit.index});
        routing_->route(at, hops);
    }

private:
    std::unique_ptr<Routing> routing_;
    const Topology& topology_;
    VcSet vcs_;
};

}  // namespace

std::unique_ptr<Routing> make_least_latency(const Topology& topology, const NetworkSpec& spec) {
    return std::make_unique<LeastLatency>(topology, spec.vcs);
}

std::unique_ptr<Routing> make_short_valiant(const Topology& topology, const NetworkSpec& spec) {
    return std::make_unique<EarlyExit>(make_valiant(topology, spec), topology, spec.vcs);
}

}  // namespace weft
