#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <weft/config/network_spec.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

struct TopologyKind {
    std::string_view name;
    std::string_view example;
    std::string_view help;
    /// Builds it from what follows the colon.
    Topology (*build)(std::string_view shape);
    /// The routings that are its own, the usual one first.
    std::vector<RoutingKind> routings{};
};

const std::vector<TopologyKind>& topology_kinds();

/// Builds the topology that `spec` names, with its link latencies. Throws InputError.
Topology make_topology(const NetworkSpec& spec);

/// The name of a topology that a file in `folder` gave: file:PATH counts from there.
std::string topology_in_folder(const std::string& name, const std::string& folder);

}  // namespace weft
