#include <weft/topology/topologies.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace weft::test {
namespace {

Topology from_text(const std::string& name, const std::string& text, NetworkSpec spec = {}) {
    const ScratchFolder folder;
    spec.topology = "file:" + folder.write(name, text);
    return make_topology(spec);
}

/// Each channel's routers and latency.
using Links = std::vector<std::array<unsigned, 3>>;

Links links_of(const Topology& topology) {
    Links links;
    for (const Channel& channel : topology.channels) {
        links.push_back({channel.from.router, channel.to.router, channel.latency});
    }
    return links;
}

TEST_CASE("an anynet links both ways, with a latency only in the direction written") {
    const Links expected{{0, 1, 5}, {1, 0, 1}, {1, 2, 1}, {2, 1, 7}};
    for (const char* text :
         {"router 0 node 0 3 router 1 5\n\nrouter 2 router 1 7\nrouter 1 router 2\nnode 1 router 2",
          "\xEF\xBB\xBFRouter 0\tNODE 0 3 router 1 5 # first\r\nrouter 2 router 1 7 node 1 \r\n",
          "router 0 node 0 3 router 1 5 // first\rrouter 2 router 1 7 node 1\r"}) {
        const Topology topology = from_text("Net", text);
        CHECK(links_of(topology) == expected);
        CHECK(topology.terminals[0].latency == 3);
        CHECK(topology.terminals[1].latency == 1);
        CHECK(topology.terminals[1].ejection.router == 2);
        CHECK(topology.diameter == 2);
    }
}

TEST_CASE("a YAML graph gives positions, one-way links, latencies, widths and clocks") {
    const Topology topology =
        from_text("net.YAML",
                  "routers:\n"
                  "  0: {at: [0, 0]}\n"
                  "  1: {at: [3, 0], clock: 500 MHz}\n"
                  "  2: {at: [3, 2]}\n"
                  "nodes: {0: {router: 0, latency: 4}, 1: {router: 2, at: [3, 5], clock: 2 GHz}}\n"
                  "links:\n"
                  "  - {between: [0, 1], latency: 9, width: 64 bits, clock: 2 GHz}\n"
                  "  - {from: 1, to: 2}\n"
                  "  - {from: 2, to: 0}\n",
                  {.tile_pitch = 2, .wire_reach = 1});
    // The link from router 1 is 4 mm long, and its clock half as fast as the network's.
    CHECK(links_of(topology) == Links{{0, 1, 9}, {1, 0, 9}, {1, 2, 2}, {2, 0, 10}});
    CHECK(topology.channels[1].width_bytes == 8);
    CHECK(topology.channels[1].clock_hertz == 2e9);
    CHECK(topology.routers[1].clock_hertz == 5e8);
    CHECK(topology.terminals[0].latency == 4);
    CHECK(topology.terminals[1].latency == 6);
    CHECK(topology.terminals[1].clock_hertz == 2e9);
    CHECK(topology.diameter == 2);
}

TEST_CASE("a faulty graph is refused by file and line") {
    const std::string nodes = "nodes:\n  0: {router: 0}\n  1: {router: 1}\n";
    const std::array<std::string, 3> cases[] = {
        {"a", "", "a: it has no node"},
        {"a", "router 0 node 0\nrouter 1 node 1", "router 0 (node 0) cannot reach router 1 (node 1)"},
        {"a", "router 0 node 0 router 2", "router 2 but no router 1"},
        {"a", "router 0 node 1", "node 1 but no node 0"},
        {"a", "router 0 node 0\nrouter 1 node 0", "a:2: node 0 is on routers 0 and 1"},
        {"a", "\n\nnode 0 node 1", "a:3: node 0 is joined to node 1"},
        {"a", "router 0 node 0 router 0", "a:1: router 0 is linked to itself"},
        {"a", "router 0 node", "a:1: node needs a number"},
        {"a", "router 0 node 0 0", "a:1: expected router, node or a latency"},
        {"a", "router 0 router 1 2\nrouter 0 router 1 3", "a:2: a link has the latencies 2 and 3"},
        {"a", "router 4000000000 node 0", "from 0 to 4095"},
        {"a", nodes, "must end in .yaml"},
        {"a.yaml", nodes + "links:\n  - {from: 0, to: 1}", "router 1 (node 1) cannot reach router 0"},
        {"a.yaml", nodes + "links:\n  - {between: [0, 1], latncy: 2}",
         "a.yaml:5: unknown key \"latncy\"; the nearest"},
        {"a.yaml", nodes + "links:\n  - {between: [0, 1], to: 1}", "a.yaml:5: a link needs either"},
        {"a.yaml", nodes + "links:\n  - {between: [0, 1, 2]}", "a.yaml:5: give two numbers"},
        {"a.yaml", nodes + "links:\n  - {between: [0, 1], width: 8}", "a.yaml:5: width"},
        {"a.yaml", nodes + "links:\n  - [0, 1]", "a.yaml:5: expected an entry"},
        {"a.yaml", nodes + "links: 3", "a.yaml:4: links takes"},
        {"a.yaml", nodes + "link: []", "a.yaml:4: unknown key \"link\""},
        {"a.yaml", nodes + "  1: {router: 0}", "a.yaml:4: node 1 is given twice"},
        {"a.yaml", nodes + nodes, "a.yaml:4: nodes is given twice"},
        {"a.yaml", nodes + "routers: {0: {}}", "a.yaml:3: router 1 is not among the routers"},
        {"a.yaml", nodes + "routers: {0: {}, 1: {at: [1, 1]}}", "a.yaml:4: some routers have a position"},
        {"a.yaml", "nodes: {0: {}", "not valid YAML"},
    };
    for (const auto& each : cases)
        CHECK_THAT(refusal([&] { from_text(each[0], each[1]); }), mentions(each[2]));
}

TEST_CASE("a graph's path counts from the file that names it") {
    CHECK(topology_in_folder("File: nets/A.yaml", "soc") == "file:soc/nets/A.yaml");
    CHECK(topology_in_folder("file:/nets/a:b", "soc") == "file:/nets/a:b");
    CHECK(topology_in_folder("mesh:4x4", "soc") == "mesh:4x4");
}

}  // namespace
}  // namespace weft::test
