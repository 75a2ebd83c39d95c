#include <weft/topology/topologies.hpp>

#include <fmt/format.h>

#include <array>

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>
#include <weft/topology/grid.hpp>

namespace weft {
namespace {

constexpr std::array<TopologyKind, 4> kinds{{
    {"line", "line:8", "Nodes in a row.", make_line},
    {"ring", "ring:16", "Nodes in a circle, linked both ways.", make_ring},
    {"mesh", "mesh:8x8", "A grid of any dimensions and sizes.", make_mesh},
    {"torus", "torus:4x4x4", "A mesh whose rows close into rings.", make_torus},
}};

}  // namespace

std::span<const TopologyKind> topology_kinds() {
    return kinds;
}

Topology make_topology(const NetworkSpec& spec) {
    const auto parts = split(spec.topology, ":");
    const TopologyKind& kind = find_named(kinds, parts[0], "topology");
    if (parts.size() != 2) {
        throw InputError{
            fmt::format("topology \"{}\" needs one size, as in {}", spec.topology, kind.example)};
    }
    Topology topology = at_place("topology " + spec.topology, [&] { return kind.build(parts[1]); });
    topology.name = lower_case(fmt::format("{}:{}", kind.name, parts[1]));
    topology.kind = kind.name;
    for (Channel& channel : topology.channels) channel.latency = spec.link_latency;
    for (Terminal& terminal : topology.terminals) terminal.latency = spec.terminal_latency;
    return topology;
}

}  // namespace weft
