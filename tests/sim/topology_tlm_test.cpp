#include <tlm_utils/simple_initiator_socket.h>

#include <deque>
#include <map>
#include <set>
#include <sstream>

#include <weft/topology/topologies.hpp>
#include <weft/weft.hpp>

#include "testbenches/tlm/access.hpp"
#include "testbenches/tlm/memory.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/isolated.hpp"
#include "tests/support/topologies.hpp"

namespace weft::test {
namespace {

constexpr std::uint64_t memory_bytes = 0x1000;

/// A node's memory, and an initiator that writes a block to two others and reads it back.
struct Tile : sc_core::sc_module {
    Tile(const sc_core::sc_module_name& name, Network& network, NodeId node)
        : sc_module{name},
          entry{"entry", network, node},
          exit{"exit", network, node, {node * memory_bytes, memory_bytes}} {
        socket.bind(entry.socket);
        exit.socket.bind(memory.socket);
        sc_core::sc_spawn([this, node, nodes = network.topology().nodes()] {
            for (const NodeId other : {(node + 1) % nodes, nodes - 1 - node}) {
                std::vector<std::uint8_t> written(48, static_cast<std::uint8_t>(1 + node + other));
                std::vector<std::uint8_t> read(written.size());
                const std::uint64_t address = other * memory_bytes + node * written.size();
                access(tlm::TLM_WRITE_COMMAND, address, written);
                access(tlm::TLM_READ_COMMAND, address, read);
                blocks_read_back += read == written ? 1 : 0;
            }
        });
    }

    void access(tlm::tlm_command command, std::uint64_t address, std::vector<std::uint8_t>& data) {
        tlm::tlm_generic_payload payload;
        prepare(payload, command, address, data);
        sc_core::sc_time delay;
        socket->b_transport(payload, delay);
        sc_core::wait(delay);
    }

    tlm_utils::simple_initiator_socket<Tile> socket{"socket"};
    Memory memory{"memory", memory_bytes, sc_core::SC_ZERO_TIME};
    InitiatorInterface<32> entry;
    TargetInterface<32> exit;
    unsigned blocks_read_back = 0;
};

unsigned blocks_read_back(Network& network) {
    std::deque<Tile> tiles;
    for (NodeId node = 0; node < network.topology().nodes(); ++node) {
        tiles.emplace_back(sc_core::sc_gen_unique_name("tile"), network, node);
    }
    sc_core::sc_start();
    unsigned blocks = 0;
    for (const Tile& tile : tiles) blocks += tile.blocks_read_back;
    return blocks;
}

/// For each link in a waveform, whether a flit ever crosses it.
std::map<std::string, bool> links_in(const std::string& vcd) {
    std::map<std::string, bool> links;
    std::map<std::string, std::string> link_of_rise;
    std::string scope;
    std::istringstream words{vcd};
    for (std::string word, skipped, code, name; words >> word;) {
        if (word == "$scope") {
            words >> skipped >> scope;
        } else if (word == "$var" && words >> skipped >> skipped >> code >> name) {
            if (name == "valid" && scope.starts_with("link_"))
                links[link_of_rise["1" + code] = scope] = false;
        } else if (link_of_rise.contains(word)) {
            links[link_of_rise[word]] = true;
        }
    }
    return links;
}

std::vector<std::string> one_of_each_kind(const ScratchFolder& folder) {
    std::vector<std::string> names{"file:" +
                                   folder.write("pair", "router 0 node 0 node 1 router 1\nrouter 1 node 2")};
    std::set<std::string> kinds;
    for (const char* name : small_topologies) {
        const Topology topology = make_topology({.topology = name});
        if (topology.nodes() > 4 && kinds.insert(topology.kind).second) names.emplace_back(name);
    }
    REQUIRE(names.size() == topology_kinds().size());
    return names;
}

TEST_CASE("every topology carries TLM traffic at both timing levels, and appears in the waveform") {
    const ScratchFolder folder;
    for (const std::string& name : one_of_each_kind(folder)) {
        CAPTURE(name);
        const Topology topology = make_topology({.topology = name});
        CHECK(isolated([&] {
                  Network network{"noc", {.topology = name, .timing = Timing::fast}};
                  return blocks_read_back(network);
              }) == 2 * topology.nodes());
        CHECK(isolated([&] {
                  Network network{"noc", {.topology = name}};
                  const FabricProbe probe{"probe", network, {}};
                  sc_core::sc_trace_file* file = sc_core::sc_create_vcd_trace_file((folder / "wave").c_str());
                  probe.trace(file);
                  const unsigned blocks = blocks_read_back(network);
                  sc_core::sc_close_vcd_trace_file(file);
                  return blocks;
              }) == 2 * topology.nodes());

        auto links = links_in(read_file(folder / "wave.vcd"));
        CHECK(links.size() == topology.channels.size() + std::size_t{2} * topology.nodes());
        for (NodeId node = 0; node < topology.nodes(); ++node)
            CHECK(links["link_to_node_" + std::to_string(node)]);
    }
}

}  // namespace
}  // namespace weft::test
