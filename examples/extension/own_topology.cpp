// A topology of one's own: the Petersen graph, whose ten routers are all within two hops of each other.

#include <weft/weft.hpp>

#include "all_pairs.hpp"

namespace {

weft::Graph petersen() {
    weft::Graph graph;
    const auto join = [&](weft::RouterId one, weft::RouterId other) {
        graph.links.push_back({one, other});
        graph.links.push_back({other, one});
    };
    for (unsigned i = 0; i < 5; ++i) {
        join(i, (i + 1) % 5);
        join(i, 5 + i);
        join(5 + i, 5 + (i + 2) % 5);
    }
    for (weft::NodeId node = 0; node < 10; ++node) graph.nodes[node].router = node;
    return graph;
}

}  // namespace

int sc_main(int /*argc*/, char** /*argv*/) {
    const weft::NetworkSpec spec = weft::parse_network("{routing: hop-classes, vcs: 2}");
    weft::Network network{"noc", spec, weft::make_topology("petersen", petersen(), spec)};
    send_all_pairs(network);
    return 0;
}
