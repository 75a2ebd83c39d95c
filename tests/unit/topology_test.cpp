#include <bit>
#include <map>
#include <set>

#include <weft/routing/routings.hpp>
#include <weft/topology/topologies.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/topologies.hpp"

namespace weft::test {
namespace {

Topology topology_of(const std::string& name) {
    return make_topology({.topology = name});
}

std::pair<RouterId, unsigned> key(Port port) {
    return {port.router, port.index};
}

/// Follows a topology's usual routing along its channels.
class Walker {
public:
    explicit Walker(const std::string& name)
        : topology_{topology_of(name)}, routing_{make_routing(topology_, {})} {
        for (const Channel& channel : topology_.channels) next_[key(channel.from)] = channel.to.router;
    }

    double mean_hops() {
        double sum = 0;
        for (NodeId source = 0; source < topology_.nodes(); ++source) {
            for (NodeId destination = 0; destination < topology_.nodes(); ++destination) {
                const RouterId first = topology_.terminals[source].injection.router;
                sum += hops_from({first, destination, routing_->start(source, destination, dice_)});
            }
        }
        return sum / topology_.nodes() / topology_.nodes();
    }

    std::vector<unsigned> ports(NodeId source, NodeId destination) const {
        std::vector<unsigned> ports;
        for (Position at{topology_.terminals[source].injection.router, destination};;) {
            const Hop hop = options(at).front();
            ports.push_back(hop.port);
            if (!next_.contains({at.router, hop.port})) return ports;
            at.router = next_.at({at.router, hop.port});
        }
    }

private:
    /// Ties on a torus are between routes of one length.
    struct FirstSide : Dice {
        std::uint32_t roll(std::uint32_t /*sides*/) override { return 0; }
    };

    Hops options(const Position& at) const {
        Hops hops;
        routing_->route(at, hops);
        return hops;
    }

    double hops_from(const Position& at) const {
        const Hops hops = options(at);
        double sum = 0;
        for (const Hop& hop : hops) {
            if (key(topology_.terminals[at.destination].ejection) == std::pair{at.router, hop.port}) continue;
            sum += 1 + hops_from({next_.at({at.router, hop.port}), at.destination, hop.state});
        }
        return sum / static_cast<double>(hops.size());
    }

    Topology topology_;
    std::unique_ptr<Routing> routing_;
    std::map<std::pair<RouterId, unsigned>, RouterId> next_;
    FirstSide dice_;
};

unsigned searched_diameter(const Topology& topology) {
    unsigned diameter = 0;
    for (const Terminal& source : topology.terminals) {
        std::vector<unsigned> distance(topology.routers.size(), 1000);
        distance[source.injection.router] = 0;
        for (bool changed = true; std::exchange(changed, false);) {
            for (const Channel& channel : topology.channels) {
                if (distance[channel.from.router] + 1 >= distance[channel.to.router]) continue;
                distance[channel.to.router] = distance[channel.from.router] + 1;
                changed = true;
            }
        }
        for (const Terminal& end : topology.terminals)
            diameter = std::max(diameter, distance[end.ejection.router]);
    }
    return diameter;
}

/// Tries every division of the routers that halves both the ways in and the ways out.
unsigned searched_bisection(const Topology& topology) {
    unsigned least = ~0U;
    const auto is_half = [&](unsigned count) { return count == topology.nodes() / 2; };
    for (unsigned side = 0; side < 1U << topology.routers.size(); ++side) {
        const auto inside = [=](Port port) { return side >> port.router & 1U; };
        unsigned sources = 0;
        unsigned destinations = 0;
        for (const Terminal& terminal : topology.terminals) {
            sources += inside(terminal.injection);
            destinations += inside(terminal.ejection);
        }
        if (!is_half(sources) || !is_half(destinations)) continue;
        std::set<std::pair<RouterId, unsigned>> cut;
        for (const Channel& channel : topology.channels) {
            if (inside(channel.from) == inside(channel.to)) continue;
            cut.emplace(channel.from.router,
                        topology.routers[channel.from.router].driver(channel.from.index));
        }
        least = std::min(least, static_cast<unsigned>(cut.size()));
    }
    return least;
}

std::set<double> link_lengths(const Topology& topology) {
    std::set<double> lengths;
    for (const Channel& channel : topology.channels) lengths.insert(channel.length);
    return lengths;
}

TEST_CASE("topologies have the figures of their closed forms") {
    struct Figures {
        const char* name;
        unsigned nodes, routers, channels, diameter;
        std::optional<unsigned> bisection;
        double hops;
    };
    const Figures all[] = {
        {"line:8", 8, 8, 14, 7, 2, 2.625},
        {"ring:8", 8, 8, 16, 4, 4, 2},
        {"mesh:8x8", 64, 64, 224, 14, 16, 5.25},
        {"mesh:4x4x4", 64, 64, 288, 9, 32, 3.75},
        {"mesh:8x4x2", 64, 64, 272, 11, 16, 2.625 + 1.25 + 0.5},
        {"torus:4x4x4", 64, 64, 384, 6, 64, 3},
        {"folded-torus:8x8", 64, 64, 256, 8, 32, 4},
        {"hypercube:6", 64, 64, 384, 6, 64, 3},
        {"uniring:8", 8, 8, 8, 7, 2, 3.5},
        // A ring of four averages one hop. Three packets in four cross three rings, and go 4/3 in the middle
        // one.
        {"hring:4x4", 16, 16, 5 * 8, 6, 4, 0.25 + 0.75 * (2 + 4.0 / 3)},
        {"full:8", 8, 8, 56, 1, 32, 7.0 / 8},
        {"bus:8", 8, 2, 1, 1, 1, 1},
        {"crossbar:16", 16, 1, 0, 0, {}, 0},
        {"butterfly:4,3", 64, 48, 128, 2, 32, 2},
        {"omega:8", 8, 12, 16, 2, 4, 2},
        {"baseline:8", 8, 12, 16, 2, 4, 2},
        {"delta:4x3x2", 24, 6 + 8 + 12, 48, 2, {}, 2},
        {"benes:8", 8, 20, 32, 4, 8, 4},
        {"clos:3,2,4", 8, 11, 24, 2, 12, 2},
        // From 0 the others are 1, 2 and 3 hops away, and from 1 they are 1, 1 and 2; 3 and 2 mirror them.
        {"shuffle-exchange:4", 4, 4, 6, 3, {}, 2.0 * (6 + 4) / 16},
        {"tree:2,4", 16, 15, 28, 6, 2, (2.0 * 2 + 4 * 4 + 8 * 6) / 16},
        {"fattree:4,3", 64, 48, 256, 4, 64, (12.0 * 2 + 48 * 4) / 64},
        {"fattree:4,3,2", 64, 16 + 8 + 4, 2 * 2 * 24, 4, 16, (12.0 * 2 + 48 * 4) / 64},
        {"tree4:4", 64, 16 + 8 + 4, 2 * 2 * 32, 4, {}, (12.0 * 2 + 48 * 4) / 64},
        {"cmesh:4x4,4", 64, 16, 48, 6, 8, 2.5},
        {"flatfly:4x4,4", 64, 16, 96, 2, 32, 1.5},
        {"mecs:4x4,4", 64, 16, 96, 2, 16, 1.5},
        // Three routers of 36 are in the group; for the 32 outside, each local hop is needed 3 times in 4.
        {"dragonfly:2,4,2", 72, 36, 36 * 5, 3, {}, (3 + 32 * 2.5) / 36},
    };
    for (const Figures& expected : all) {
        CAPTURE(expected.name);
        const Topology topology = topology_of(expected.name);
        CHECK(topology.nodes() == expected.nodes);
        CHECK(topology.routers.size() == expected.routers);
        CHECK(topology.channels.size() == expected.channels);
        CHECK(topology.diameter == expected.diameter);
        CHECK(topology.bisection == expected.bisection);
        CHECK(Walker{expected.name}.mean_hops() == Approx(expected.hops));
    }
}

TEST_CASE("each port is used once, and diameter and bisection equal a search") {
    std::set<std::string> kinds{"file"};
    for (const char* name : small_topologies) {
        CAPTURE(name);
        const Topology topology = topology_of(name);
        kinds.insert(topology.kind);
        std::set<std::pair<RouterId, unsigned>> inputs;
        std::set<std::pair<RouterId, unsigned>> outputs;
        const auto use = [&](Port output, Port input) {
            REQUIRE((outputs.insert(key(output)).second && inputs.insert(key(input)).second));
            REQUIRE(output.index < topology.routers.at(output.router).outputs);
            REQUIRE(input.index < topology.routers.at(input.router).inputs);
        };
        for (const Channel& channel : topology.channels) use(channel.from, channel.to);
        for (const Terminal& terminal : topology.terminals) use(terminal.ejection, terminal.injection);
        std::set<std::pair<double, double>> tiles;
        for (const Terminal& terminal : topology.terminals)
            tiles.emplace(terminal.position.x, terminal.position.y);
        CHECK(tiles.size() == topology.nodes());

        CHECK(topology.diameter == searched_diameter(topology));
        CHECK(Walker{name}.mean_hops() <= topology.diameter);
        if (topology.bisection && topology.routers.size() <= 16 && topology.kind != "bus") {
            CHECK(*topology.bisection == searched_bisection(topology));
        }
    }
    CHECK(kinds.size() == topology_kinds().size());
}

TEST_CASE("each channel of an uneven mesh joins neighbours in exactly one dimension") {
    for (const Channel& channel : topology_of("mesh:8x4x2").channels) {
        const auto apart = [&](unsigned stride, unsigned size) {
            return std::abs(static_cast<int>(channel.from.router / stride % size) -
                            static_cast<int>(channel.to.router / stride % size));
        };
        CHECK(apart(1, 8) + apart(8, 4) + apart(32, 2) == 1);
    }
}

TEST_CASE("a hypercube has one port for each dimension") {
    for (const RouterShape& router : topology_of("hypercube:6").routers) CHECK(router.outputs == 6 + 1);
}

TEST_CASE("destination bits, highest first, choose the outputs of a banyan network") {
    for (const char* name : {"omega:8", "baseline:8", "butterfly:2,3"}) {
        for (NodeId source = 0; source < 8; ++source)
            CHECK(Walker{name}.ports(source, 6) == std::vector{1U, 1U, 0U});
    }
}

TEST_CASE("a concentrated mesh numbers its nodes row by row, and its express links skip half an edge") {
    const Topology topology = topology_of("cmesh:4x4,4");
    for (const NodeId node : {18, 19, 26, 27}) CHECK(topology.terminals[node].ejection.router == 5);
    CHECK(Walker{"cmesh-express:4x4,4"}.ports(0, 63).size() == 4 + 1);
    CHECK(Walker{"cmesh:4x4,4"}.ports(0, 63).size() == 6 + 1);
}

TEST_CASE("link lengths follow the floor plan") {
    CHECK(link_lengths(topology_of("mesh:5x3")) == std::set{1.0});
    CHECK(link_lengths(topology_of("ring:8")) == std::set{1.0});
    CHECK(link_lengths(topology_of("torus:8x8")) == std::set{1.0, 7.0});
    CHECK(link_lengths(topology_of("folded-torus:8x7")) == std::set{1.0, 2.0});
    CHECK(link_lengths(topology_of("flatfly:4x4,4")) == std::set{2.0, 4.0, 6.0});
    CHECK(link_lengths(make_topology({.topology = "cmesh:4x4,4", .tile_pitch = 1.5})) == std::set{3.0});

    // An H-tree's arms halve at every second level.
    const Topology tree = topology_of("tree:2,6");
    const double arms[] = {2, 2, 1, 1, 0.5};
    for (const Channel& channel : tree.channels) {
        CHECK(channel.length ==
              arms[std::bit_width(std::min(channel.from.router, channel.to.router) + 1) - 1]);
    }
}

TEST_CASE("latencies follow lengths on request") {
    for (const Channel& channel : topology_of("flatfly:4x4,4").channels) CHECK(channel.latency == 1);
    const std::map<double, unsigned> cycles{{2, 2}, {4, 3}, {6, 4}};
    for (const Channel& channel : make_topology({.topology = "flatfly:4x4,4", .wire_reach = 1.5}).channels) {
        CHECK(channel.latency == cycles.at(channel.length));
    }
    const NetworkSpec dragonfly{.topology = "dragonfly:2,4,2", .link_latency = 10, .global_latency = 100};
    for (const Channel& channel : make_topology(dragonfly).channels) {
        CHECK(channel.latency == (channel.from.index < 2 + 3 ? 10 : 100));
    }
    CHECK_THAT(refusal([] { make_topology({.global_latency = 5}); }), mentions("only on a dragonfly"));
    CHECK_THAT(refusal([] { make_topology({.wire_reach = 1e-6}); }), mentions("raise network.wire_reach"));
}

TEST_CASE("a shape that is malformed or past a limit is refused") {
    const std::pair<const char*, const char*> cases[] = {
        {"butterfly:4", "write its size as K,N"},
        {"fattree:4,3,2,1", "write its size as K,N[,U]"},
        {"cmesh:4x4", "4x4,4"},
        {"file:", "needs a path"},
        {"omega:12", "a power of 2, such as 16"},
        {"omega:8,1", "2 or more ports"},
        {"delta:4x1", "2 or more ports"},
        {"tree:1,4", "2 or more children"},
        {"fattree:2,3,4", "lower U"},
        {"cmesh-express:3x4,4", "two even sizes"},
        {"clos:0,2,2", "from 1 to"},
        {"butterfly:65536,65536", "65536 nodes"},
        {"fattree:65536,65536", "65536 nodes"},
        {"dragonfly:65536,65536,65536", "65536 nodes"},
        {"mesh:65536x65536x65536", "65536 nodes"},
        {"clos:65536,1,65536", "262144 channels"},
        {"full:65536", "262144 channels"},
        {"benes:65536", "262144 channels"},
    };
    for (const auto& each : cases)
        CHECK_THAT(refusal([&] { topology_of(each.first); }), mentions(each.second));
}

}  // namespace
}  // namespace weft::test
