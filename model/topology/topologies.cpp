#include <weft/topology/topologies.hpp>

#include <fmt/format.h>

#include <filesystem>

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>
#include <weft/routing/minimal.hpp>
#include <weft/routing/non_interfering.hpp>
#include <weft/routing/own_routings.hpp>
#include <weft/topology/domains.hpp>
#include <weft/topology/families.hpp>
#include <weft/topology/floor_plan.hpp>

namespace weft {
namespace {

constexpr std::string_view file_kind = "file";

std::vector<TopologyKind> all_kinds() {
    const auto dimension_order = [](auto make) {
        return std::vector<RoutingKind>{{"dor", "Dimension order.", make},
                                        {"xy", "Another name for dor.", make}};
    };
    const std::vector<RoutingKind> in_rows = dimension_order(make_flatfly_routing);
    std::vector<RoutingKind> in_flatfly = in_rows;
    in_flatfly.push_back(
        {"short-valiant",
         "Flattened butterflies: as valiant, but a packet that passes its destination leaves there.",
         make_short_valiant});
    const char* const by_threshold =
        "Flattened butterflies and dragonflies: as ugal, by BookSim's rule. On a dragonfly it may deadlock.";
    in_flatfly.push_back({"threshold-ugal", by_threshold, make_flatfly_threshold_ugal});
    in_flatfly.insert(
        in_flatfly.end(),
        {{"o1turn", "Flattened butterflies: the dimensions upwards or downwards, at random.",
          make_flatfly_o1turn},
         {"adaptive-o1turn", "Flattened butterflies: as o1turn, by the shorter first queue.",
          make_flatfly_adaptive_o1turn},
         {"o1turn-ugal", "Flattened butterflies: threshold-ugal, in a random order of dimensions.",
          make_flatfly_o1turn_ugal},
         {"pni-ugal",
          "Flattened butterflies: threshold-ugal, with virtual channels for each next coordinate.",
          make_flatfly_ugal_by_coordinate}});
    const RoutingKind quickest{
        "least-latency", "Graphs from files: the path with the least sum of link latencies. It may deadlock.",
        make_least_latency};
    const std::vector<RoutingKind> by_tag{
        {"destination-tag",
         "Multistage networks: each stage takes a digit of the destination, and spare stages pick at random.",
         make_destination_tag}};
    const std::vector<RoutingKind> by_ancestor{
        {"nca", "Trees: up by random ports to the nearest common ancestor, then down.", make_common_ancestor},
        {"anca", "Trees: as nca, with the ports up chosen by network.selection.", make_adaptive_ancestor}};
    const RoutingKind express{"express", "Dimension order with the express links of cmesh-express.",
                              make_express_routing};
    const RoutingKind bridges{"bridges",
                              "Hierarchical rings: up to the lowest ring that holds both ends, then down.",
                              make_hring_routing};
    const RoutingKind shifts{"destination-tag", "Shifts in the destination's bits.", make_shuffle_routing};
    const RoutingKind groups{"min", "Dragonflies: at most a local link, a global link and a local link.",
                             make_dragonfly_routing};
    return {
        {"line", "line:8", "Nodes in a row.", make_line},
        {"ring", "ring:16", "Nodes in a circle, linked both ways.", make_ring},
        {"mesh", "mesh:8x8", "A grid of any dimensions and sizes.", make_mesh},
        {"torus", "torus:4x4x4", "A mesh whose rows close into rings.", make_torus},
        {"folded-torus", "folded-torus:8x8", "A torus laid out with no long link.", make_folded_torus},
        {"hypercube", "hypercube:6", "2^N nodes, linked where their numbers differ in one bit.",
         make_hypercube},
        {"uniring", "uniring:8", "Nodes in a circle, linked one way.", make_uniring,
         dimension_order(make_uniring_routing)},
        {"hring",
         "hring:4x4",
         "AxB: rings of A nodes, B of them on a ring above; more sizes add levels.",
         make_hring,
         {bridges}},
        {"full", "full:8", "A link from every node to every other.", make_full, in_rows},
        {"bus", "bus:8", "One channel that all nodes share, by arbitration.", make_bus, by_tag},
        {"crossbar", "crossbar:16", "One switch.", make_crossbar, by_tag},
        {"butterfly", "butterfly:4,3", "K,N: N stages of KxK switches, for K^N nodes.", make_butterfly,
         by_tag},
        {"omega", "omega:8", "N[,K]: N nodes, and a perfect shuffle before each stage of KxK switches.",
         make_omega, by_tag},
        {"baseline", "baseline:8", "N[,K]: N nodes, and stages that each divide the network by K.",
         make_baseline, by_tag},
        {"delta", "delta:4x3x2", "A baseline network with the given radix in each stage.", make_delta,
         by_tag},
        {"benes", "benes:8", "N[,K]: two baseline networks back to back, for N nodes.", make_benes, by_tag},
        {"clos", "clos:3,2,4", "M,N,R: M middle switches, and N nodes on each of R edge switches.", make_clos,
         by_tag},
        {"shuffle-exchange",
         "shuffle-exchange:8",
         "One stage of shuffle and exchange links, through which packets circulate.",
         make_shuffle_exchange,
         {shifts}},
        {"tree",
         "tree:2,4",
         "K,N: N levels of routers with K children each, for K^N nodes.",
         make_tree,
         {by_ancestor.front()}},
        {"fattree", "fattree:4,3", "K,N[,U]: a tree whose routers have K ports up, or U for a tapered one.",
         make_fat_tree, by_ancestor},
        {"tree4",
         "tree4:4",
         "K: K^2 leaves of K nodes, each with two parents that link to all K roots.",
         make_tree4,
         {{"nca", by_ancestor.front().help, make_random_minimal}}},
        {"cmesh", "cmesh:4x4,4", "A mesh with several nodes on each router.", make_cmesh},
        {"cmesh-express",
         "cmesh-express:4x4,4",
         "A cmesh with links that skip half of each edge.",
         make_express_cmesh,
         {express, {"express-o1turn", "As express, in a random order of dimensions.", make_express_o1turn}}},
        {"flatfly", "flatfly:4x4,4", "A flattened butterfly: a cmesh with links to all routers of each row.",
         make_flatfly, in_flatfly},
        {"mecs", "mecs:4x4,4",
         "A cmesh with one multidrop express channel from each router in each direction.", make_mecs,
         in_rows},
        {"dragonfly",
         "dragonfly:2,4,2",
         "P,A,H: groups of A routers, each with P nodes and H links to other groups.",
         make_dragonfly,
         {groups, {"threshold-ugal", by_threshold, make_dragonfly_threshold_ugal}}},
        {file_kind,
         "file:examples/chiplets.yaml",
         "Any graph, from YAML or from BookSim's anynet format.",
         read_topology,
         {quickest}},
    };
}

/// The kind, and what follows the first colon.
std::pair<std::string, std::string> parts_of(const std::string& name) {
    const std::size_t colon = std::min(name.find(':'), name.size());
    return {lower_case(trimmed(name.substr(0, colon))),
            trimmed(name.substr(std::min(colon + 1, name.size())))};
}

}  // namespace

const std::vector<TopologyKind>& topology_kinds() {
    static const std::vector<TopologyKind> kinds = all_kinds();
    return kinds;
}

Topology make_topology(const NetworkSpec& spec) {
    const auto parts = parts_of(spec.topology);
    const std::string& shape = parts.second;
    const TopologyKind& kind = find_named(topology_kinds(), parts.first, "topology");
    const bool is_file = kind.name == file_kind;
    if (shape.empty()) {
        throw InputError{fmt::format("topology \"{}\" needs {}, as in {}", spec.topology,
                                     is_file ? "a path" : "one size", kind.example)};
    }
    const auto build = [&] { return kind.build(shape); };
    Topology topology = is_file ? build() : at_place("topology " + spec.topology, build);
    topology.kind = kind.name;
    topology.name = fmt::format("{}:{}", kind.name, is_file ? shape : lower_case(shape));
    topology.routings = kind.routings;
    if (!kind.routings.empty() && !is_file) topology.usual_routing = kind.routings.front().name;
    if (spec.global_latency != 0) set_global_latency(topology, spec.global_latency);
    lay_out(topology, spec);
    apply_domains(spec, topology);
    return topology;
}

std::string topology_in_folder(const std::string& name, const std::string& folder) {
    const auto [kind, path] = parts_of(name);
    if (kind != file_kind || path.empty()) return name;
    return kind + ":" + (std::filesystem::path{folder} / path).string();
}

}  // namespace weft
