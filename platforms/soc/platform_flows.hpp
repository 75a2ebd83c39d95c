#pragma once

#include <weft/analysis/traffic_matrix.hpp>

#include "platforms/soc/plan.hpp"

namespace weft {

/// A device's steady traffic. Rates are in flits per cycle, headers included, and spread evenly over the
/// targets.
struct PlatformFlow {
    std::string name;
    NodeId source = 0;
    std::vector<NodeId> targets;
    double request_flits = 0;   ///< From the source.
    double response_flits = 0;  ///< Back to it.
    double bytes_per_second = 0;
};

/// The traffic that is known without simulating. That of programs, traces and profiles is not, nor is a rate
/// of max with no limit. Throws InputError.
std::vector<PlatformFlow> platform_flows(const Plan& plan);

TrafficMatrix matrix_of(const std::vector<PlatformFlow>& flows, NodeId nodes);

/// The flits that carry a request or response with this much data.
std::uint64_t flits_of_burst(unsigned bytes, unsigned flit_bytes, const PacketFormat& format = {});

}  // namespace weft
