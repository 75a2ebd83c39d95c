#pragma once

#include <optional>
#include <string>

#include <weft/analysis/analysis.hpp>
#include <weft/analysis/deadlock.hpp>
#include <weft/analysis/multistage.hpp>
#include <weft/energy/cost.hpp>

#include "platforms/analyze/analysis_spec.hpp"
#include "platforms/run/run_spec.hpp"

namespace weft {

/// The traffic to analyse.
struct Workload {
    std::string name;
    TrafficMatrix matrix{0};
    std::vector<PacketShare> sizes{};
    bool has_rates = false;  ///< The matrix holds an application's own rates, not a flit per node and cycle.
    std::vector<std::string> node_names{};
    std::vector<std::string> left_out{};  ///< Devices that make traffic at no set rate.
};

/// Throws InputError.
Workload workload_of(const RoutedNetwork& network, const RunSpec& run, const AnalysisSpec& spec);

/// Whether it asks for other traffic than the default.
bool names_traffic(const RunSpec& run);

/// Whether the analysis describes this network's routers and flow control.
bool is_analysable(const NetworkSpec& spec);

/// Whether a network is small enough for the analysis to follow all its routes.
bool can_follow_routes(const Topology& topology);

/// Everything that `weft analyze` finds.
struct AnalysisReport {
    TopologyFigures topology;
    std::optional<SwitchFigures> switches;  ///< Of a multistage network.
    double router_bandwidth = 0;            ///< In bytes per second.
    RadixChoice radix;
    Area area;
    double leakage = 0;  ///< In watts.

    /// What follows the routes. It is left out where they are too many.
    struct Routed {
        Workload workload;
        TrafficFigures figures;
        DeadlockProof proof;
        std::vector<NodeId> permutation{};  ///< The traffic, if it is one.
        std::optional<SwitchSettings> settings{};
    };
    std::optional<Routed> routed;
    std::string omission;  ///< Why that is left out.
};

/// Throws InputError.
AnalysisReport analyze(const RoutedNetwork& network, const RunSpec& run, const AnalysisSpec& spec);

std::string analysis_text(const RoutedNetwork& network, const AnalysisReport& report);
std::string analysis_json(const RoutedNetwork& network, const AnalysisReport& report);

std::string_view name_of(BlockingClass blocking);

}  // namespace weft
