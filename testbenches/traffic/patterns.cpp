#include "testbenches/traffic/patterns.hpp"

#include <fmt/format.h>

#include <array>

#include <weft/core/error.hpp>
#include <weft/topology/builder.hpp>

#include "testbenches/traffic/permutations.hpp"
#include "testbenches/traffic/random_patterns.hpp"

namespace weft {
namespace {

constexpr auto kinds = std::to_array<PatternKind>({
    {"uniform", "Any node, the source included.", make_uniform},
    {"background", "Any node but those in traffic.excluded.", make_background},
    {"hotspot", "A share of the packets to a few hot nodes, and the rest uniform.", make_hotspot},
    {"transpose", "The mirror image in the diagonal: (x, y) sends to (y, x).", make_transpose},
    {"bitcomp", "The source's number with every bit inverted.", make_bitcomp},
    {"bitrev", "The source's number with its bits in reverse order.", make_bitrev},
    {"shuffle", "The source's number with its bits rotated left by one.", make_shuffle},
    {"tornado", "Just under half way round in every dimension.", make_tornado},
    {"neighbor", "One step up in every dimension.", make_neighbor},
    {"randperm", "One fixed random permutation.", make_randperm},
    {"diagonal", "The next node for one packet in three, and otherwise the source.", make_diagonal},
    {"asymmetric", "The source's place in either half of the nodes.", make_asymmetric},
    {"taper64", "On 64 nodes, half uniform and half within one step on an 8x8 layout.", make_taper64},
    {"bad_dragon", "Any node of a dragonfly's next group, or of the next 2k^2 nodes on a grid k wide.",
     make_bad_dragon},
    {"badperm_yarc", "From row y, any node of column y.", make_badperm_yarc},
});

void refuse_foreign_settings(const TrafficSpec& spec, std::string_view pattern) {
    const auto belongs = [&](bool given, std::string_view key, std::string_view owner) {
        if (!given || pattern == owner) return;
        throw InputError{
            fmt::format("{0} belongs to the {1} pattern, but the pattern is {2}; add --traffic {1}", key,
                        owner, pattern)};
    };
    belongs(!spec.hotspots.empty(), "traffic.hotspots", "hotspot");
    belongs(spec.hotspot_share.has_value(), "traffic.hotspot_share", "hotspot");
    belongs(!spec.excluded.empty(), "traffic.excluded", "background");
    belongs(spec.permutation_seed.has_value(), "traffic.permutation_seed", "randperm");
}

}  // namespace

std::span<const PatternKind> pattern_kinds() {
    return kinds;
}

Pattern make_pattern(const TrafficSpec& spec, const Topology& topology, std::uint64_t seed) {
    const PatternKind& kind = find_named(kinds, spec.pattern, "traffic pattern");
    refuse_foreign_settings(spec, kind.name);
    if (spec.grid.empty()) return kind.build({spec, topology, seed});
    Topology arranged = topology;
    arranged.node_grid.sizes = at_place("traffic.grid", [&] { return parse_sizes(spec.grid); });
    const PatternContext context{spec, arranged, seed};
    // A shift on a smaller grid takes each node as its number modulo the grid's size.
    const bool shifts = kind.build == make_tornado || kind.build == make_neighbor;
    const auto places = product(arranged.node_grid.sizes);
    require_network(context, places == topology.nodes() || (shifts && places < topology.nodes()),
                    "a grid of " + spec.grid + " nodes");
    return kind.build(context);
}

void require_network(const PatternContext& context, bool fits, std::string_view needs) {
    if (fits) return;
    const NodeId nodes = context.topology.nodes();
    throw InputError{fmt::format("{} traffic needs {}, but {} has {} node{}", context.spec.pattern, needs,
                                 context.topology.name, nodes, nodes == 1 ? "" : "s")};
}

Grid node_grid(const Topology& topology) {
    return topology.node_grid.sizes.empty() ? Grid{{topology.nodes()}} : topology.node_grid;
}

}  // namespace weft
