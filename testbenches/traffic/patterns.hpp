#pragma once

#include <span>
#include <string_view>

#include <weft/topology/topology.hpp>

#include "testbenches/traffic/pattern.hpp"
#include "testbenches/traffic/traffic_spec.hpp"

namespace weft {

/// What a pattern is built from. The pattern keeps no reference to it.
struct PatternContext {
    const TrafficSpec& spec;
    const Topology& topology;
    std::uint64_t seed;
};

struct PatternKind {
    std::string_view name;
    std::string_view help;
    Pattern (*build)(const PatternContext&);
};

std::span<const PatternKind> pattern_kinds();

/// Builds the pattern that `spec` names. Throws InputError.
Pattern make_pattern(const TrafficSpec& spec, const Topology& topology, std::uint64_t seed);

/// For the builders: unless the network `fits`, throws an InputError that says what the pattern `needs`.
void require_network(const PatternContext& context, bool fits, std::string_view needs);

/// For the builders: the network's grid, which the pattern cannot do without.
/// How the nodes are arranged: in one row, unless the topology says otherwise.
Grid node_grid(const Topology& topology);

}  // namespace weft
