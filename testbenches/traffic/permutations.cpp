#include "testbenches/traffic/permutations.hpp"

#include <bit>
#include <cmath>
#include <numeric>

namespace weft {
namespace {

template <class Map>
Pattern permutation(NodeId nodes, Map map) {
    std::vector<NodeId> table(nodes);
    for (NodeId source = 0; source < nodes; ++source) table[source] = map(source);
    return Pattern{{1, [table = std::move(table)](NodeId source, std::uint32_t) { return table[source]; }}};
}

/// The node count, for a pattern that works on the bits of a node's number.
NodeId binary_nodes(const PatternContext& context) {
    const NodeId nodes = context.topology.nodes();
    require_network(context, std::has_single_bit(nodes), "a number of nodes that is a power of 2");
    return nodes;
}

/// Moves every coordinate up by `step(size)`, round the end.
template <class Step>
Pattern shift(const PatternContext& context, Step step) {
    const Grid grid = node_grid(context.topology);
    return permutation(context.topology.nodes(), [&](NodeId source) {
        auto place = grid.coordinates(source);
        for (std::size_t dimension = 0; dimension < place.size(); ++dimension) {
            const unsigned size = grid.sizes[dimension];
            place[dimension] = (place[dimension] + step(size)) % size;
        }
        return grid.node_at(place);
    });
}

}  // namespace

Pattern make_transpose(const PatternContext& context) {
    const NodeId nodes = context.topology.nodes();
    const auto sizes = node_grid(context.topology).sizes;
    // Swapping the halves of a number's bits is transposing a square whose side is a power of 2.
    const bool square = sizes.size() == 1 || (sizes.size() == 2 && sizes[0] == sizes[1]);
    const NodeId side =
        square ? static_cast<NodeId>(std::sqrt(nodes)) : NodeId{1} << (std::countr_zero(nodes) / 2);
    require_network(context, side * side == nodes, "a square grid or a number of nodes that is a power of 4");
    return permutation(nodes, [=](NodeId source) { return source % side * side + source / side; });
}

Pattern make_bitcomp(const PatternContext& context) {
    const NodeId nodes = binary_nodes(context);
    return permutation(nodes, [=](NodeId source) { return nodes - 1 - source; });
}

Pattern make_bitrev(const PatternContext& context) {
    const NodeId nodes = binary_nodes(context);
    return permutation(nodes, [=](NodeId source) {
        NodeId reversed = 0;
        for (NodeId place = 1; place < nodes; place *= 2) reversed = 2 * reversed + source / place % 2;
        return reversed;
    });
}

Pattern make_shuffle(const PatternContext& context) {
    const NodeId nodes = binary_nodes(context);
    return permutation(nodes, [=](NodeId source) { return 2 * source % nodes + 2 * source / nodes; });
}

Pattern make_tornado(const PatternContext& context) {
    return shift(context, [](unsigned size) { return (size - 1) / 2; });
}

Pattern make_neighbor(const PatternContext& context) {
    return shift(context, [](unsigned /*size*/) { return 1U; });
}

Pattern make_randperm(const PatternContext& context) {
    const NodeId nodes = context.topology.nodes();
    std::vector<NodeId> unused(nodes);
    std::iota(unused.begin(), unused.end(), 0);
    // Not std::shuffle, whose result differs between standard libraries.
    Random random{context.spec.permutation_seed.value_or(context.seed), Random::Purpose::permutation, 0};
    return permutation(nodes, [&](NodeId source) {
        std::swap(unused[source], unused[source + random.below(nodes - source)]);
        return unused[source];
    });
}

}  // namespace weft
