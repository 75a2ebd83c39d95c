#pragma once

#include <memory>
#include <string>
#include <vector>

#include <weft/routing/routing.hpp>
#include <weft/routing/wiring.hpp>

namespace weft {

/// The nodes by way of which a pair's packets may go, each as likely as the others. By default, all.
class Waypoints {
public:
    explicit Waypoints(NodeId nodes) : nodes_{nodes} {}
    virtual ~Waypoints() = default;

    [[nodiscard]] virtual NodeId draw(NodeId /*source*/, NodeId /*destination*/, Dice& dice) const {
        return dice.roll(nodes_);
    }

    /// Fills an empty list with what draw() may return. It stays empty for all nodes.
    virtual void list(NodeId /*source*/, NodeId /*destination*/, std::vector<NodeId>& /*waypoints*/) const {}

private:
    NodeId nodes_;
};

/// Routes to the router of a waypoint, and from there to the destination. Analysis walks each leg by itself,
/// which spares it a walk for every waypoint.
class TwoLegRouting : public Routing {
public:
    struct Parts {
        std::string name;
        std::unique_ptr<Routing> first;
        std::unique_ptr<Routing> second;
        std::unique_ptr<Waypoints> waypoints;
        unsigned classes;  ///< Of both legs together.
    };

    /// Throws InputError if packets cannot go on from where a node leaves the network.
    TwoLegRouting(const Topology& topology, Parts parts)
        : TwoLegRouting{topology, parts, Choice::oblivious} {}

    [[nodiscard]] const Routing& first() const { return *parts_.first; }
    [[nodiscard]] const Routing& second() const { return *parts_.second; }
    [[nodiscard]] const Waypoints& waypoints() const { return *parts_.waypoints; }

    [[nodiscard]] RouteState start(NodeId source, NodeId destination, Dice& dice) const override;
    void route(const Position& at, Hops& hops) const override;

protected:
    TwoLegRouting(const Topology& topology, Parts& parts, Choice choice);

    /// From its low end, the state holds that of this leg, that of the next, a flag and the waypoint.
    [[nodiscard]] unsigned flag_bit() const { return 2 * leg_bits_; }
    [[nodiscard]] unsigned leg_bits() const { return leg_bits_; }
    [[nodiscard]] const Topology& topology() const { return topology_; }

private:
    const Topology& topology_;
    unsigned leg_bits_;
    Parts parts_;
};

/// UGAL: at its first router, a packet takes the second leg directly unless the way by the waypoint promises
/// less delay.
class UgalRouting final : public TwoLegRouting {
public:
    struct Rule {
        std::uint16_t threshold;  ///< By which the detour must be better; 0 to allow for idle credits.
        std::uint16_t detour_weight = 0;  ///< If not 0, the detour counts as so many times the direct length.
    };

    UgalRouting(const Topology& topology, Parts parts, Rule rule = {0, 0});

    [[nodiscard]] RouteState start(NodeId source, NodeId destination, Dice& dice) const override;
    void route(const Position& at, Hops& hops) const override;

private:
    /// Appends the hops from `at`, with the length of the route that the first of them begins.
    void offer(const Position& at, Hops& hops) const;

    Wiring wiring_;
    Rule rule_;
    unsigned undecided_bit_;  ///< Above it is the first state of the direct route.
};

}  // namespace weft
