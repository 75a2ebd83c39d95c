#pragma once

#include <span>
#include <string_view>

#include <weft/config/network_spec.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

struct TopologyKind {
    std::string_view name;
    std::string_view example;
    std::string_view help;
    /// Builds it from what follows the colon.
    Topology (*build)(std::string_view shape);
};

std::span<const TopologyKind> topology_kinds();

/// Builds the topology that `spec` names, with its link latencies. Throws InputError.
Topology make_topology(const NetworkSpec& spec);

}  // namespace weft
