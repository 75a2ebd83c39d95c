#include <weft/topology/builder.hpp>
#include <weft/topology/families.hpp>
#include <weft/topology/floor_plan.hpp>

namespace weft {
namespace {

void attach_own_node(Topology& topology, RouterId router, Point position) {
    topology.routers[router].position = position;
    attach(topology, router, {router, 0}, {router, 0}, position);
}

/// Each ring is a loop of the loops below it, and every other level is turned on its side.
Point in_nested_loops(const Grid& levels, RouterId router) {
    const auto place = levels.coordinates(router);
    Point position;
    Point extent{1, 1};
    for (std::size_t level = 0; level < place.size(); ++level) {
        const auto turned = [&](Point point) { return level % 2 == 0 ? point : Point{point.y, point.x}; };
        position = position + turned(on_loop(place[level], levels.sizes[level])) * extent;
        extent = extent * turned(loop_block(levels.sizes[level]).extent());
    }
    return position;
}

}  // namespace

Topology make_uniring(std::string_view shape) {
    const unsigned size = parse_numbers(shape, "N")[0];
    const auto count = static_cast<double>(size);
    Topology topology = blank_topology({count, count, count});
    for (RouterId router = 0; router < size; ++router) {
        attach_own_node(topology, router, on_loop(router, size));
        if (size > 1) connect(topology, {router, 1}, {(router + 1) % size, 1});
    }
    topology.parameters = {size};
    topology.diameter = size - 1;
    if (size > 1) topology.bisection = 2;
    topology.symmetric = true;
    return topology;
}

Topology make_hring(std::string_view shape) {
    const Grid levels{parse_sizes(shape)};
    const double count = product(levels.sizes);
    // Each level has at most half as many routers as the one below.
    Topology topology = blank_topology({count, count, 4 * count});
    for (RouterId router = 0; router < topology.nodes(); ++router) {
        attach_own_node(topology, router, in_nested_loops(levels, router));
    }
    unsigned port = 1;
    unsigned stride = 1;
    unsigned climb = 0;
    for (const unsigned size : levels.sizes) {
        if (size == 1) continue;
        // The first router of each ring is its bridge to the ring above.
        for (RouterId router = 0; router < topology.nodes(); router += stride) {
            const bool last = router / stride % size == size - 1;
            join(topology, {router, port}, {last ? router - (size - 1) * stride : router + stride, port + 1});
        }
        topology.parameters.push_back(size);
        topology.diameter = 2 * climb + size / 2;
        topology.bisection = size % 2 == 0 || stride == 1 ? std::optional{4U} : std::nullopt;
        climb += size / 2;
        port += 2;
        stride *= size;
    }
    topology.node_grid = levels;
    topology.symmetric = topology.parameters.size() <= 1;
    return topology;
}

Topology make_shuffle_exchange(std::string_view shape) {
    const unsigned size = parse_numbers(shape, "N")[0];
    const unsigned bits = exact_log(size, 2);
    const auto count = static_cast<double>(size);
    Topology topology = blank_topology({count, count, 2 * count - 2});
    const Block block = Block::exactly(size);
    for (RouterId router = 0; router < size; ++router) {
        attach_own_node(topology, router, block.place(router));
        connect(topology, {router, 1}, {router ^ 1U, 1});
        const RouterId shuffled = 2 * router % size + 2 * router / size;
        if (shuffled != router) connect(topology, {router, 2}, {shuffled, 2});
    }
    topology.diameter = 2 * bits - 1;
    return topology;
}

}  // namespace weft
