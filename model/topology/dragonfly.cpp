#include <weft/core/error.hpp>
#include <weft/topology/builder.hpp>
#include <weft/topology/families.hpp>
#include <weft/topology/floor_plan.hpp>

namespace weft {
namespace {

/// Blocks within blocks: nodes round a router, routers in a group, and groups on the chip.
void place_and_attach(Topology& topology) {
    const auto& sizes = topology.node_grid.sizes;
    const Block cluster = Block::holding(sizes[0]);
    const Block group = Block::holding(sizes[1]);
    const Block chip = Block::holding(sizes[2]);
    for (NodeId node = 0; node < topology.nodes(); ++node) {
        const auto place = topology.node_grid.coordinates(node);
        const Port port{node / sizes[0], place[0]};
        const Point corner =
            (chip.place(place[2]) * group.extent() + group.place(place[1])) * cluster.extent();
        topology.routers[port.router].position = corner + cluster.middle();
        attach(topology, node, port, port, corner + cluster.place(place[0]));
    }
}

}  // namespace

Topology make_dragonfly(std::string_view shape) {
    const auto numbers = parse_numbers(shape, "P,A,H");
    const unsigned terminals = numbers[0];
    const unsigned members = numbers[1];
    const unsigned globals = numbers[2];
    const double routers = (static_cast<double>(members) * globals + 1) * members;
    Topology topology = blank_topology({routers * terminals, routers, routers * (members - 1 + globals)});
    const unsigned groups = members * globals + 1;
    topology.node_grid.sizes = {terminals, members, groups};
    place_and_attach(topology);

    const auto local_port = [&](unsigned group, unsigned from, unsigned to) {
        return Port{group * members + from, terminals + among_others(to, from)};
    };
    const auto global_port = [&](unsigned from, unsigned to) {
        const unsigned link = among_others(to, from);
        return Port{from * members + link / globals, terminals + members - 1 + link % globals};
    };
    for (unsigned group = 0; group < groups; ++group) {
        for (unsigned one = 0; one < members; ++one) {
            for (unsigned other = one + 1; other < members; ++other) {
                join(topology, local_port(group, one, other), local_port(group, other, one));
            }
        }
        for (unsigned other = group + 1; other < groups; ++other) {
            join(topology, global_port(group, other), global_port(other, group));
        }
    }
    topology.parameters = numbers;
    topology.diameter = members == 1 ? 1 : 3;
    return topology;
}

void set_global_latency(Topology& topology, unsigned latency) {
    if (topology.kind != "dragonfly") {
        throw InputError{"network.global_latency acts only on a dragonfly; leave it out"};
    }
    const unsigned members = topology.parameters[1];
    for (Channel& channel : topology.channels) {
        if (channel.from.router / members != channel.to.router / members) channel.latency = latency;
    }
}

}  // namespace weft
