#pragma once

#include <string_view>

#include <weft/topology/topology.hpp>

/// The builders behind the table of topologies. `shape` is what follows the colon. Each throws InputError.
namespace weft {

// grid.cpp. Ports: those of Grid, then the router's nodes.
Topology make_line(std::string_view shape);
Topology make_ring(std::string_view shape);
Topology make_mesh(std::string_view shape);
Topology make_torus(std::string_view shape);
Topology make_folded_torus(std::string_view shape);
Topology make_hypercube(std::string_view shape);

// concentrated.cpp
Topology make_cmesh(std::string_view shape);
Topology make_express_cmesh(std::string_view shape);

/// Parameters: the sizes. Ports: the nodes, then for each dimension the other routers of the row, ascending.
Topology make_flatfly(std::string_view shape);
Topology make_mecs(std::string_view shape);
Topology make_full(std::string_view shape);

/// rings.cpp. Parameters: the size of each level's rings. Ports: the node, then up and down for each level.
Topology make_uniring(std::string_view shape);
Topology make_hring(std::string_view shape);

/// Ports: the node, the exchange and the shuffle.
Topology make_shuffle_exchange(std::string_view shape);

/// trees.cpp. Parameters: ports down, levels, ports up. Routers count from the top. Ports: down, then up.
Topology make_tree(std::string_view shape);
Topology make_fat_tree(std::string_view shape);
Topology make_tree4(std::string_view shape);  ///< It has no parameters.

// multistage.cpp
Topology make_bus(std::string_view shape);
Topology make_crossbar(std::string_view shape);
Topology make_butterfly(std::string_view shape);
Topology make_omega(std::string_view shape);
Topology make_baseline(std::string_view shape);
Topology make_delta(std::string_view shape);
Topology make_benes(std::string_view shape);
Topology make_clos(std::string_view shape);

/// dragonfly.cpp. Parameters: P, A, H. Ports: the nodes, the group's other routers, then the global links.
Topology make_dragonfly(std::string_view shape);

/// Gives the links between a dragonfly's groups their own latency. Throws InputError for another topology.
void set_global_latency(Topology& topology, unsigned latency);

/// graph_file.cpp
Topology read_topology(std::string_view path);

/// The place of `other` in a list, ascending, from which `self` is left out.
constexpr unsigned among_others(unsigned other, unsigned self) {
    return other < self ? other : other - 1;
}

}  // namespace weft
