#pragma once

#include <weft/analysis/layout_area.hpp>
#include <weft/analysis/structure.hpp>
#include <weft/analysis/throughput.hpp>
#include <weft/analysis/zero_load.hpp>

namespace weft {

/// What the topology alone decides, once all faults have begun.
struct TopologyFigures {
    Structure structure;
    unsigned diameter = 0;
    Bisection bisection;
    LayoutArea layout;
};

TopologyFigures analyze_topology(const RoutedNetwork& network);

/// What a traffic does to the network.
struct TrafficFigures {
    std::vector<double> loads;  ///< By channel, in flits per cycle.
    Throughput throughput;
    ZeroLoad zero_load;
    EffectiveBandwidth bandwidth;
};

/// Throws InputError if there is no traffic, or for routes that do not arrive.
TrafficFigures analyze_traffic(const RoutedNetwork& network, const TrafficMatrix& traffic,
                               const std::vector<PacketShare>& sizes, const Bisection& bisection = {},
                               const BandwidthModel& model = {});

}  // namespace weft
