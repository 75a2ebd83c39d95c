#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <weft/config/settings.hpp>
#include <weft/core/types.hpp>

#include "testbenches/traffic/weighted.hpp"

namespace weft {

enum class Injection { bernoulli, bursty };

/// The `traffic` section of a platform file. An optional or empty field belongs to one pattern or injection
/// process, which has a default for it; with any other it is refused.
struct TrafficSpec {
    static constexpr double least_rate = 1e-6;
    static constexpr double longest_phase = 1e9;  ///< Of a mean burst or gap, in cycles.
    static constexpr double default_phase = 100;
    static constexpr double default_hotspot_share = 0.05;

    std::string pattern = "uniform";
    double rate = 0.1;    ///< Flits per node per cycle.
    double overload = 1;  ///< A factor on the rate, for more than a link can carry.
    std::vector<Weighted<unsigned>> packet_flits{{4}};

    Injection injection = Injection::bernoulli;
    std::optional<double> burst;  ///< Mean cycles.
    std::optional<double> gap;

    std::vector<Weighted<NodeId>> hotspots;
    std::optional<double> hotspot_share;
    std::vector<NodeId> excluded;
    std::optional<std::uint64_t> permutation_seed;
    std::string grid;  ///< Such as "4x4x4"; empty for the topology's.

    /// The mean size of a packet.
    [[nodiscard]] double mean_flits() const;
};

/// Traffic with a rate of its own, in place of a pattern's.
struct NodeFlow {
    NodeId source = 0;
    NodeId destination = 0;
    double rate = 0;  ///< Flits per cycle, above 0.
};

Settings traffic_settings(TrafficSpec& spec);

}  // namespace weft
