#include <fmt/format.h>

#include <numeric>
#include <set>

#include <weft/analysis/channel_loads.hpp>
#include <weft/analysis/deadlock.hpp>
#include <weft/analysis/route_graph.hpp>
#include <weft/core/random.hpp>
#include <weft/routing/band.hpp>
#include <weft/routing/minimal.hpp>
#include <weft/routing/routings.hpp>
#include <weft/topology/topologies.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/topologies.hpp"

namespace weft::test {
namespace {

struct Routed {
    explicit Routed(NetworkSpec given)
        : spec{std::move(given)}, topology{make_topology(spec)}, routing{make_routing(topology, spec)} {}

    [[nodiscard]] DeadlockProof proof() const { return prove_deadlock_free(topology, *routing, spec.vcs); }
    [[nodiscard]] std::vector<double> loads(const PairDemand& demand) const {
        return channel_loads(topology, *routing, spec.vcs, demand);
    }
    [[nodiscard]] std::vector<double> uniform_loads() const {
        return loads([this](NodeId, NodeId) { return 1.0 / topology.nodes(); });
    }
    [[nodiscard]] double mean_hops() const {
        const auto all = uniform_loads();
        return std::accumulate(all.begin(), all.end(), 0.0) / topology.nodes();
    }

    /// The routers that a packet may pass, for each of its routes.
    [[nodiscard]] std::set<std::vector<RouterId>> paths(NodeId source, NodeId destination) const {
        RouteGraph graph{topology, *routing, spec.vcs};
        graph.walk_to(destination);
        std::set<std::vector<RouterId>> found;
        const auto follow = [&](auto& self, RouteGraph::StopId stop, std::vector<RouterId> path) -> void {
            path.push_back(graph.stops()[stop].at.router);
            if (graph.stops()[stop].delivers) found.insert(path);
            for (const auto& step : graph.steps(stop)) self(self, step.next, path);
        };
        for (const auto& start : graph.starts()) {
            if (start.source == source) follow(follow, start.stop, {});
        }
        return found;
    }

    NetworkSpec spec;
    Topology topology;
    std::unique_ptr<Routing> routing;
};

std::string refusal_of(const NetworkSpec& spec) {
    return refusal([&] {
        const Routed routed{spec};
        prove_before_run(routed.topology, *routed.routing, spec);
    });
}

/// With the fewest virtual channels that the routing asks for.
NetworkSpec leanest(NetworkSpec spec) {
    spec.vcs = 64;
    spec.vcs = Routed{spec}.routing->traits().classes;
    return spec;
}

PairDemand transpose(unsigned side) {
    return [side](NodeId from, NodeId to) { return to == from % side * side + from / side ? 1 : 0; };
}

TEST_CASE("each routing for any graph is proved on every topology, with the channels that it asks for") {
    for (const std::string topology : small_topologies) {
        const double shortest = Routed{{.topology = topology, .routing = "minimal"}}.mean_hops();
        const Routed usual{{.topology = topology}};
        for (const std::string routing :
             {"valiant", "ugal", "adaptive", "nonminimal", "hop-classes", "up-down"}) {
            INFO(topology << " " << routing);
            const NetworkSpec spec{.topology = topology, .routing = routing, .vcs = 64};
            if (usual.topology.routers.size() > 1 && !usual.topology.stages.empty() &&
                (routing == "valiant" || routing == "ugal")) {
                CHECK_THAT(refusal_of(spec), mentions("cannot turn at a waypoint"));
                continue;
            }
            const Routed routed{leanest(spec)};
            CHECK(routed.proof().is_free());
            if (routing == "valiant") {
                CHECK(routed.mean_hops() == Approx(2 * usual.mean_hops()));
            } else if (routing == "up-down") {
                CHECK(routed.mean_hops() >= Approx(shortest));
            } else {
                CHECK(routed.mean_hops() == Approx(routing == "ugal" ? usual.mean_hops() : shortest));
            }
        }
    }
}

TEST_CASE("each routing for grids is minimal and proved") {
    const auto check = [](const char* topology, const char* routing) {
        INFO(topology << " " << routing);
        const Routed routed{leanest({.topology = topology, .routing = routing})};
        CHECK(routed.proof().is_free());
        CHECK(routed.mean_hops() == Approx(Routed{{.topology = topology}}.mean_hops()));
    };
    for (const char* mesh : {"line:5", "mesh:5x4", "mesh:6x3", "cmesh:3x2,3"}) {
        for (const char* routing :
             {"yx", "o1turn", "romm", "west-first", "north-last", "negative-first", "odd-even"})
            check(mesh, routing);
    }
    for (const char* grid : {"torus:4x5", "torus:6x2x3", "hypercube:4"}) {
        for (const char* routing : {"yx", "o1turn", "romm", "adaptive"}) check(grid, routing);
    }
    check("mesh:3x2x4", "negative-first");
}

TEST_CASE("routings allow the textbook's number of paths") {
    // Between opposite corners of a 4x4 mesh there are C(6, 3) shortest paths.
    const auto count = [](const char* routing) {
        const Routed routed{{.topology = "mesh:4x4", .routing = routing}};
        return std::vector{routed.paths(0, 15).size(), routed.paths(15, 0).size(), routed.paths(3, 12).size(),
                           routed.paths(12, 3).size()};
    };
    using Counts = std::vector<std::size_t>;
    CHECK(count("o1turn") == Counts{2, 2, 2, 2});
    CHECK(count("adaptive") == Counts{20, 20, 20, 20});
    CHECK(count("west-first") == Counts{20, 1, 1, 20});
    CHECK(count("north-last") == Counts{20, 1, 20, 1});
    CHECK(count("negative-first") == Counts{20, 20, 1, 1});
    // Three vertical hops are shared among columns 0, 1 and 3 on the way east, and 2 and 0 on the way west.
    CHECK(count("odd-even") == Counts{10, 4, 4, 10});
    CHECK(Routed{{.topology = "mesh:4x4", .routing = "yx"}}.paths(0, 5) ==
          std::set<std::vector<RouterId>>{{0, 4, 5}});

    // On a mesh, each hop away takes one more to undo.
    std::size_t longest = 0;
    for (const auto& path : Routed{{.topology = "mesh:4x4", .routing = "nonminimal:3"}}.paths(5, 6))
        longest = std::max(longest, path.size() - 1);
    CHECK(longest == 1 + 2 * 3);
}

TEST_CASE("o1turn halves the load of transpose, and valiant gives any permutation twice that of uniform") {
    const auto busiest = [](const char* topology, const char* routing, unsigned side) {
        return std::ranges::max(Routed{{.topology = topology, .routing = routing}}.loads(transpose(side)));
    };
    CHECK(busiest("mesh:8x8", "dor", 8) == Approx(7));
    CHECK(busiest("mesh:8x8", "o1turn", 8) == Approx(3.5));
    CHECK(busiest("torus:8x8", "o1turn", 8) == Approx(1.75));
    CHECK(busiest("torus:4x4", "o1turn", 4) == Approx(0.75));
    CHECK(busiest("mesh:8x8", "valiant", 8) == Approx(2 * 2));
}

TEST_CASE("walking two legs apart agrees with walking every waypoint") {
    for (const char* routing : {"valiant", "romm", "ugal"}) {
        for (const char* topology : {"mesh:4x4", "torus:4x4"}) {
            INFO(topology << " " << routing);
            const Routed routed{{.topology = topology, .routing = routing}};
            const Band whole{make_routing(routed.topology, routed.spec), routed.topology, 0, 4, 4};
            CHECK(prove_deadlock_free(routed.topology, whole, 4).is_free());
            if (!whole.is_oblivious()) continue;
            const auto expected = channel_loads(routed.topology, whole, 4, transpose(4));
            const auto loads = routed.loads(transpose(4));
            for (std::size_t i = 0; i < loads.size(); ++i)
                REQUIRE(loads[i] == Approx(expected[i]).margin(1e-12));
        }
    }
}

void check_cycle(const Topology& topology, const DeadlockProof& proof, std::size_t length) {
    REQUIRE(proof.cycle.size() == length);
    for (std::size_t i = 0; i < length; ++i) {
        CHECK(topology.channels[proof.cycle[i].channel].to.router ==
              topology.channels[proof.cycle[(i + 1) % length].channel].from.router);
    }
}

TEST_CASE("the proof finds a shortest cycle in a ring with one channel and in a mesh with all turns") {
    const Routed ring{{.topology = "ring:8", .ring_channels = RingChannels::shared, .vcs = 1}};
    check_cycle(ring.topology, ring.proof(), 8);
    const Routed torus{{.topology = "torus:7x5", .ring_channels = RingChannels::shared}};
    check_cycle(torus.topology, torus.proof(), 5);
    const Routed mesh{{.topology = "mesh:5x5", .routing = "minimal"}};
    check_cycle(mesh.topology, mesh.proof(), 4);
    const Routed legs{{.topology = "ring:6", .routing = "valiant", .ring_channels = RingChannels::shared}};
    check_cycle(legs.topology, legs.proof(), 6);
    CHECK(Routed{{.topology = "mesh:5x5", .routing = "minimal", .recovery = 16}}.proof().is_free());
}

/// Dimension order on escape channel 0, beside another routing. A packet may change between them freely.
class HomeMadeDuato final : public Routing {
public:
    HomeMadeDuato(const Topology& topology, std::unique_ptr<Routing> free, VcSet free_vcs)
        : Routing{{.choice = Choice::escaping}},
          free_{std::move(free)},
          escape_{make_usual_routing(topology, {}, 1)},
          free_vcs_{free_vcs} {}

    void route(const Position& at, Hops& hops) const override {
        for (Hop& hop : append(*free_, at, hops)) hop.vcs = free_vcs_;
        for (Hop& hop : append(*escape_, at, hops)) {
            hop.escape = true;
            hop.state = at.state;
        }
    }

private:
    std::unique_ptr<Routing> free_;
    std::unique_ptr<Routing> escape_;
    VcSet free_vcs_;
};

TEST_CASE("the proof of escape channels counts dependencies across adaptive hops, and shared channels") {
    const NetworkSpec spec{.topology = "mesh:4x4"};
    const Topology mesh = make_topology(spec);
    const auto is_free = [&](std::unique_ptr<Routing> free, VcSet vcs) {
        return prove_deadlock_free(mesh, HomeMadeDuato{mesh, std::move(free), vcs}, 2).is_free();
    };
    CHECK(is_free(make_minimal(mesh, spec), 0b10));
    CHECK_FALSE(is_free(make_minimal(mesh, spec), 0b11));
    CHECK_FALSE(is_free(make_misrouting(mesh, spec, 1), 0b10));
}

TEST_CASE("a routing that cannot work is refused with the reason") {
    CHECK(refusal_of({.topology = "torus:8x8", .routing = "valiant", .vcs = 3}) ==
          "torus:8x8 with valiant routing needs 4 virtual channels to avoid deadlock, and --vcs is 3");
    CHECK_THAT(refusal_of({.routing = "adaptive", .vcs = 1}), mentions("needs 2 virtual"));
    CHECK_THAT(refusal_of({.routing = "hop-classes"}), mentions("needs 14 virtual"));
    CHECK_THAT(refusal_of({.vcs = 1, .failed_links = {"0-1"}}), mentions("and faults needs 2 virtual"));
    CHECK_THAT(refusal_of({.topology = "torus:4x4", .routing = "odd-even"}), mentions("needs a mesh"));
    CHECK_THAT(refusal_of({.topology = "tree:2,3", .routing = "romm"}), mentions("needs a grid"));
    CHECK_THAT(refusal_of({.routing = "nonminimal:many"}), mentions("from 0 to 15"));
    CHECK_THAT(refusal_of({.routing = "table"}), mentions("needs a file"));
    CHECK_THAT(refusal_of({.selection = SelectionPolicy::regional}), mentions("no effect"));
    CHECK_THAT(refusal_of({.routing = "adaptive", .recovery = 5}), mentions("no effect"));
    CHECK_THAT(refusal_of({.topology = "mesh:256x256", .routing = "up-down"}), mentions("the limit is"));
}

/// Every packet goes up a ring of four. With `dateline`, it changes channel once no wrap lies ahead.
std::string ring_table(bool dateline) {
    std::string text = "\xEF\xBB\xBF% router, destination, next\r\n\r\n";
    for (unsigned router = 0; router < 4; ++router) {
        for (unsigned to = 0; to < 4; ++to) {
            if (to == router) continue;
            text += fmt::format("{}\t{}: {}{}\r\n", router, to, (router + 1) % 4,
                                !dateline     ? ""
                                : to < router ? "/0"
                                              : "/1-3");
        }
    }
    return text;
}

TEST_CASE("routing tables are followed and proved, and their gaps and loops are errors") {
    const ScratchFolder folder;
    const auto with = [&](const char* topology, const std::string& text) {
        return NetworkSpec{.topology = topology, .routing = "table:" + folder.write("Routes.txt", text)};
    };
    CHECK(refusal_of(with("ring:4", ring_table(true))).empty());
    CHECK(Routed{with("ring:4", ring_table(true))}.paths(1, 0) ==
          std::set<std::vector<RouterId>>{{1, 2, 3, 0}});
    NetworkSpec cyclic = with("ring:4", ring_table(false));
    CHECK_THAT(refusal_of(cyclic), mentions("can deadlock") && mentions("3-0 vc 0|1|2|3"));
    cyclic.allow_deadlock = true;
    CHECK(refusal_of(cyclic).empty());

    CHECK_THAT(refusal_of(with("ring:4", ring_table(true) + "1 0->1 2 1->0,")),
               mentions("destination 2 can loop through routers 0, 1"));
    CHECK_THAT(refusal_of(with("mesh:4x4", " 0 0->0 6 0->1,\n 1 0->1 6    1->2,\n")),
               mentions("router 2 has no entry for destination 6"));
    CHECK_THAT(refusal_of(with("line:2", "0 1 1")), mentions("router 1 has no entry for destination 0"));
    CHECK_THAT(refusal_of(with("line:3", "\n0 2 2")),
               mentions("Routes.txt:2: line:3 has no link from router 0 to router 2"));
    CHECK_THAT(refusal_of(with("line:2", "0 1 1\n0 1 1")), mentions("Routes.txt:2: router 0 already has"));
    CHECK_THAT(refusal_of(with("line:2", "0 1 1/4")), mentions("virtual channel"));
    CHECK_THAT(refusal_of(with("line:2", "0 1")), mentions("as in 0 6 1"));
}

TEST_CASE("source routes are followed, and shared evenly where a pair has several") {
    const ScratchFolder folder;
    const auto with = [&](const std::string& text) {
        return NetworkSpec{.topology = "ring:3", .routing = "source:" + folder.write("routes", text)};
    };
    const std::string direct = "0 1: 1\n0 2: 2\n1 0: 0\n1 2: 2\n2 0: 0\n";
    const Routed routed{with(direct + "2 1: 1\n2 1: 0 1 # the long way\n")};
    CHECK(routed.paths(2, 1) == std::set<std::vector<RouterId>>{{2, 1}, {2, 0, 1}});
    CHECK(routed.mean_hops() == Approx(6.5 / 9));
    CHECK_THAT(refusal_of(with(direct)), mentions("no route from node 2 to node 1"));
    CHECK_THAT(refusal_of(with(direct + "2 1: 0")), mentions("routes:6: the route ends at router 0"));
}

TEST_CASE("routes go round any faults that leave the network connected, and stay proved") {
    Random random{5, Random::Purpose::testbench, 0};
    const std::vector<std::string> routings{"", "adaptive", "up-down", "nonminimal:1"};
    int survived = 0;
    for (int trial = 0; trial < 600; ++trial) {
        NetworkSpec spec{.topology = small_topologies[random.below(small_topologies.size())],
                         .routing = routings[random.below(4)],
                         .vcs = 6};
        const Topology topology = make_topology(spec);
        if (topology.channels.empty()) continue;
        const auto when = [&] { return random.chance(0.6) ? "" : fmt::format("@{}", random.below(4)); };
        std::set<std::pair<RouterId, RouterId>> failed;
        for (unsigned count = 1 + random.below(3); count > 0; --count) {
            const Channel& link = topology.channels[random.below(topology.channels.size())];
            spec.failed_links.push_back(fmt::format("{}-{}{}", link.from.router, link.to.router, when()));
            failed.insert(std::minmax(link.from.router, link.to.router));
        }
        const RouterId router = random.chance(0.5) ? random.below(topology.routers.size()) : ~0U;
        if (router != ~0U) spec.failed_routers.push_back(fmt::format("{}{}", router, when()));
        INFO(fmt::format("{} {} {} {}", spec.topology, spec.routing, fmt::join(spec.failed_links, ","),
                         fmt::join(spec.failed_routers, ",")));
        if (const std::string error = refusal_of(spec); !error.empty()) {
            REQUIRE_THAT(error, mentions("partition") || mentions("no node in service"));
            continue;
        }
        ++survived;
        const auto loads = Routed{spec}.uniform_loads();
        for (std::size_t i = 0; i < loads.size(); ++i) {
            const RouterId from = topology.channels[i].from.router;
            const RouterId to = topology.channels[i].to.router;
            if (from == router || to == router || failed.contains(std::minmax(from, to)))
                REQUIRE(loads[i] == 0);
        }
    }
    CHECK(survived > 200);
}

TEST_CASE("a partition names the nodes that are cut off, and a fault must name a part") {
    const auto with = [](std::vector<std::string> links, std::vector<std::string> routers = {}) {
        return refusal_of(
            {.topology = "mesh:4x4", .failed_links = std::move(links), .failed_routers = std::move(routers)});
    };
    CHECK_THAT(with({"0-1", "4-0@500"}), mentions("node 0 cannot reach nodes 1 to 15"));
    CHECK_THAT(with({"2-3", "6-7"}, {"11"}),
               mentions("nodes 0 to 2, 4 to 6, 8 to 10, 12 to 15 cannot reach nodes 3, 7"));
    CHECK(with({"0-1", "0-4@500"}, {"0@400"}).empty());
    CHECK_THAT(with({"0-5"}), mentions("the neighbours of router 0 are [1, 4]"));
    CHECK_THAT(with({"0-16"}), mentions("from 0 to 15"));
    CHECK_THAT(with({"3"}), mentions("write it as 3-4"));
}

}  // namespace
}  // namespace weft::test
