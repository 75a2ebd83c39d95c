#include <weft/routing/band.hpp>
#include <weft/routing/own_routings.hpp>
#include <weft/routing/randomized.hpp>
#include <weft/routing/two_legs.hpp>

namespace weft {
namespace {

/// A node of a flattened butterfly's router that is random only in the dimensions in which the ends differ.
class DifferingDimensions final : public Waypoints {
public:
    explicit DifferingDimensions(const Topology& topology)
        : Waypoints{topology.nodes()}, topology_{topology}, node_at_(topology.routers.size()) {
        for (NodeId node = 0; node < topology.nodes(); ++node) node_at_[router_of(node)] = node;
    }

    [[nodiscard]] NodeId draw(NodeId source, NodeId destination, Dice& dice) const override {
        RouterId router = 0;
        unsigned stride = 1;
        for (const unsigned size : topology_.parameters) {
            const unsigned own = router_of(source) / stride % size;
            router += (own == router_of(destination) / stride % size ? own : dice.roll(size)) * stride;
            stride *= size;
        }
        return node_at_[router];
    }

    void list(NodeId source, NodeId destination, std::vector<NodeId>& waypoints) const override {
        for (RouterId router = 0; router < node_at_.size(); ++router) {
            bool drawn = true;
            unsigned stride = 1;
            for (const unsigned size : topology_.parameters) {
                const unsigned own = router_of(source) / stride % size;
                drawn =
                    drawn && (own != router_of(destination) / stride % size || own == router / stride % size);
                stride *= size;
            }
            if (drawn) waypoints.push_back(node_at_[router]);
        }
    }

private:
    [[nodiscard]] RouterId router_of(NodeId node) const { return topology_.terminals[node].injection.router; }

    const Topology& topology_;
    std::vector<NodeId> node_at_;
};

/// Any node of a dragonfly. The source, which is no detour, stands in where that or the destination is in its
/// group.
class OtherGroups final : public Waypoints {
public:
    explicit OtherGroups(const Topology& topology)
        : Waypoints{topology.nodes()},
          nodes_{topology.nodes()},
          group_{topology.parameters[0] * topology.parameters[1]} {}

    [[nodiscard]] NodeId draw(NodeId source, NodeId destination, Dice& dice) const override {
        return source / group_ == destination / group_ ? source : outside_or(source, dice.roll(nodes_));
    }

    void list(NodeId source, NodeId destination, std::vector<NodeId>& waypoints) const override {
        if (source / group_ == destination / group_) return waypoints.push_back(source);
        for (NodeId node = 0; node < nodes_; ++node) waypoints.push_back(outside_or(source, node));
    }

private:
    [[nodiscard]] NodeId outside_or(NodeId source, NodeId node) const {
        return node / group_ == source / group_ ? source : node;
    }

    NodeId nodes_;
    NodeId group_;  ///< The nodes in each.
};

std::unique_ptr<Routing> flatfly_ugal(const Topology& topology, const NetworkSpec& spec, MakeRouting leg) {
    return std::make_unique<UgalRouting>(
        topology,
        TwoLegRouting::Parts{"threshold-ugal", on_half(0, topology, spec, leg),
                             on_half(1, topology, spec, leg), std::make_unique<DifferingDimensions>(topology),
                             2},
        UgalRouting::Rule{.threshold = 2});
}

}  // namespace

std::unique_ptr<Routing> make_flatfly_threshold_ugal(const Topology& topology, const NetworkSpec& spec) {
    return flatfly_ugal(topology, spec, make_flatfly_routing);
}

std::unique_ptr<Routing> make_flatfly_o1turn_ugal(const Topology& topology, const NetworkSpec& spec) {
    return make_either(topology, spec, make_flatfly_threshold_ugal,
                       [](const Topology& on, const NetworkSpec& half) {
                           return flatfly_ugal(on, half, make_reverse_flatfly_routing);
                       });
}

std::unique_ptr<Routing> make_dragonfly_threshold_ugal(const Topology& topology, const NetworkSpec& spec) {
    return std::make_unique<UgalRouting>(
        topology,
        TwoLegRouting::Parts{
            "threshold-ugal", std::make_unique<OnChannels>(make_dragonfly_routing(topology, spec), 1),
            make_dragonfly_second_leg(topology, spec), std::make_unique<OtherGroups>(topology), 3},
        UgalRouting::Rule{.threshold = 30, .detour_weight = 2});
}

}  // namespace weft
