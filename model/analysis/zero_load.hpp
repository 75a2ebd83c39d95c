#pragma once

#include <weft/analysis/latency_terms.hpp>
#include <weft/analysis/routed_network.hpp>

namespace weft {

struct PacketShare {
    unsigned flits = 1;
    double share = 1;  ///< Of the packets.
};

double mean_flits(const std::vector<PacketShare>& sizes);

struct ZeroLoad {
    LatencyTerms terms;
    /// False for an estimate: with narrow links, several clocks or stages that work in rounds, or for the
    /// stalls of two-leg routing in a large network.
    bool exact = true;
};

/// The mean over the traffic's packets. `loads` are those of the same traffic.
ZeroLoad zero_load_latency(const RoutedNetwork& network, const TrafficMatrix& traffic,
                           const std::vector<double>& loads, const std::vector<PacketShare>& sizes);

}  // namespace weft
