#pragma once

#include <algorithm>

#include <weft/analysis/bisection.hpp>
#include <weft/analysis/routed_network.hpp>

/// How much of a traffic a network can carry. A limit that does not exist is infinite.
namespace weft {

/// What can be carried, as multiples of the traffic. For a pattern they are flits per node and cycle.
struct Throughput {
    double hops = 0;
    double max_channel_load = 0;  ///< The drops of a multidrop channel count together.
    unsigned tightest = 0;        ///< A channel that sets `ideal`, if that is finite.
    double ideal = 0;             ///< At which a channel is full.
    double credits = 0;    ///< At which a channel's buffers are too short to keep more flits under way.
    double terminals = 0;  ///< At which a node's own link is full.

    [[nodiscard]] double bound() const { return std::min({ideal, credits, terminals}); }
};

Throughput throughput_of(const RoutedNetwork& network, const TrafficMatrix& traffic,
                         const std::vector<double>& loads);

struct BandwidthModel {
    double efficiency = 1;     ///< The share of the bisection that flow control can use.
    double send_overhead = 0;  ///< Cycles that a node spends on each packet.
    double receive_overhead = 0;
};

/// In flits per cycle, for the whole network.
struct EffectiveBandwidth {
    double injection = 0;         ///< Nodes * injection bandwidth.
    double network = 0;           ///< Efficiency * bisection bandwidth / crossing share.
    double reception = 0;         ///< Reception factor * nodes * reception bandwidth.
    double crossing_share = 0;    ///< Of the traffic, over the bisection.
    double reception_factor = 1;  ///< What the mean node receives, over what the busiest does.

    [[nodiscard]] double effective() const { return std::min({injection, network, reception}); }
};

EffectiveBandwidth effective_bandwidth(const RoutedNetwork& network, const TrafficMatrix& traffic,
                                       const std::vector<double>& loads, const Bisection& bisection,
                                       const BandwidthModel& model, double packet_flits);

}  // namespace weft
