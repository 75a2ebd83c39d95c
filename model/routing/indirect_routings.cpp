#include <cmath>

#include <weft/routing/own_routings.hpp>

namespace weft {
namespace {

/// For networks in which a router reaches a run of nodes below it, the same number by each of its ports down.
/// Any of its free ports leads to all other nodes.
class DigitRouting final : public Routing {
public:
    struct Switch {
        NodeId first_node = 0;
        NodeId nodes = 0;
        NodeId nodes_per_port = 1;
        unsigned ports_down = 1;
        unsigned first_free = 0;
        unsigned free_ports = 0;
    };

    DigitRouting(std::vector<Switch> switches, unsigned vcs, Choice choice)
        : Routing{{.reads = Reads::no_input, .choice = choice, .state_bits = 0}},
          switches_{std::move(switches)},
          vcs_{all_vcs(vcs)} {}

    void route(const Position& at, Hops& hops) const override {
        const Switch& here = switches_[at.router];
        if (at.destination - here.first_node < here.nodes) {
            hops.push_back({vcs_, at.destination / here.nodes_per_port % here.ports_down});
            return;
        }
        for (unsigned port = 0; port < here.free_ports; ++port)
            hops.push_back({vcs_, here.first_free + port});
    }

private:
    std::vector<Switch> switches_;
    VcSet vcs_;
};

std::vector<DigitRouting::Switch> tree_switches(const Topology& topology) {
    const unsigned down = topology.parameters[0];
    const unsigned up = topology.parameters[2];
    auto tops = static_cast<unsigned>(std::lround(std::pow(up, topology.parameters[1] - 1)));
    std::vector<DigitRouting::Switch> switches;
    for (NodeId nodes = topology.nodes(); nodes > 1; nodes /= down, tops /= up) {
        for (NodeId first = 0; first < topology.nodes(); first += nodes) {
            switches.insert(switches.end(), tops, {first, nodes, nodes / down, down, down, up});
        }
    }
    return switches;
}

}  // namespace

std::unique_ptr<Routing> make_destination_tag(const Topology& topology, const NetworkSpec& spec) {
    // The last stages each take a digit of the destination. Any before them are free, and spread the load.
    std::vector<DigitRouting::Switch> switches(topology.routers.size());
    auto router = static_cast<RouterId>(switches.size());
    NodeId told_apart = 1;
    for (std::size_t stage = topology.stages.size(); stage-- > 0;) {
        const unsigned outputs = topology.routers[router - 1].outputs;
        const bool is_free = told_apart == topology.nodes();
        for (unsigned index = 0; index < topology.stages[stage]; ++index) {
            switches[--router] = {0, is_free ? 0 : topology.nodes(), told_apart, outputs, 0, outputs};
        }
        if (!is_free) told_apart *= outputs;
    }
    return std::make_unique<DigitRouting>(std::move(switches), spec.vcs, Choice::oblivious);
}

std::unique_ptr<Routing> make_common_ancestor(const Topology& topology, const NetworkSpec& spec) {
    return std::make_unique<DigitRouting>(tree_switches(topology), spec.vcs, Choice::oblivious);
}

std::unique_ptr<Routing> make_adaptive_ancestor(const Topology& topology, const NetworkSpec& spec) {
    return std::make_unique<DigitRouting>(tree_switches(topology), spec.vcs, Choice::adaptive);
}

}  // namespace weft
