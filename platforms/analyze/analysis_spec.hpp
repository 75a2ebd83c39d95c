#pragma once

#include <string>

#include <weft/analysis/throughput.hpp>
#include <weft/config/settings.hpp>

namespace weft {

/// What `weft analyze` takes beside the network and its traffic.
struct AnalysisSpec {
    std::string permutation;  ///< Each node's destination, or "worst".
    BandwidthModel bandwidth;
    double router_bandwidth = 0;  ///< In bytes per second; 0 for that of the network's largest router.
    std::string svg;
    std::string dot;
};

inline Settings analysis_settings(AnalysisSpec& spec) {
    return {
        {"analysis.permutation", "permutation",
         field::text(spec.permutation, "each node's destination, such as 2,0,3,1, or worst"),
         "Analyses this traffic in place of a pattern. The worst is found for oblivious routing."},
        {"analysis.efficiency", "efficiency", field::real(spec.bandwidth.efficiency, 0.001, 1),
         "For the effective bandwidth, the share of the bisection that flow control can use."},
        {"analysis.send_overhead", "send-overhead",
         field::real(spec.bandwidth.send_overhead, 0, 1e9, "cycles"),
         "For the effective bandwidth, the time that a node spends to send a packet."},
        {"analysis.receive_overhead", "receive-overhead",
         field::real(spec.bandwidth.receive_overhead, 0, 1e9, "cycles"),
         "For the effective bandwidth, the time that a node spends to receive a packet."},
        {"analysis.router_bandwidth", "router-bandwidth", field::bandwidth(spec.router_bandwidth),
         "For the best radix, what a router's pins carry, in and out together; by default as in this "
         "network."},
        {"analysis.svg", "svg", field::path(spec.svg, "a file"),
         "Draws the floor plan as SVG, coloured by channel load."},
        {"analysis.dot", "dot", field::path(spec.dot, "a file"), "Writes the network for Graphviz."},
    };
}

}  // namespace weft
