#include "platforms/soc/platform_flows.hpp"

#include <cmath>

#include <weft/core/error.hpp>

namespace weft {
namespace {

PlatformFlow flow_of(const Plan& plan, const PlannedDevice& device, const Demand& demand) {
    PlatformFlow flow{device.name, device.node, {}};
    const AddressRange range = plan.range_of(demand.target);
    const Plan::Group& group = plan.group(demand.target);
    for (std::size_t i = 0; i < group.count; ++i) flow.targets.push_back(plan.devices[group.first + i].node);

    const double limit = device.common.qos.limit != 0 ? device.common.qos.limit : HUGE_VAL;
    const double reads = std::min(demand.read_bytes_per_second, limit);
    const double writes = std::min(demand.write_bytes_per_second, limit);
    flow.bytes_per_second = std::min(reads + writes, limit);

    const std::uint64_t stripe = plan.devices[group.first].common.interleave;
    const auto burst =
        static_cast<unsigned>(std::min<std::uint64_t>(demand.burst_bytes, stripe != 0 ? stripe : range.size));
    const double bursts = flow.bytes_per_second / burst / plan.network.clock_hertz;
    const auto bare = static_cast<double>(flits_of_burst(0, plan.network.flit_bytes));
    const auto laden = static_cast<double>(flits_of_burst(burst, plan.network.flit_bytes));
    flow.request_flits = bursts * (reads * bare + writes * laden) / (reads + writes);
    flow.response_flits = bursts * (reads * laden + writes * bare) / (reads + writes);
    return flow;
}

}  // namespace

std::vector<PlatformFlow> platform_flows(const Plan& plan) {
    std::vector<PlatformFlow> flows;
    for (const PlannedDevice& device : plan.devices) {
        for (const Demand& demand : device.outline.demands) {
            const PlatformFlow flow = at_place(device.place, [&] { return flow_of(plan, device, demand); });
            if (std::isfinite(flow.request_flits)) flows.push_back(flow);
        }
    }
    return flows;
}

TrafficMatrix matrix_of(const std::vector<PlatformFlow>& flows, NodeId nodes) {
    TrafficMatrix matrix{nodes};
    for (const PlatformFlow& flow : flows) {
        const auto targets = static_cast<double>(flow.targets.size());
        for (const NodeId target : flow.targets) {
            matrix.add(flow.source, target, flow.request_flits / targets);
            matrix.add(target, flow.source, flow.response_flits / targets);
        }
    }
    return matrix;
}

std::uint64_t flits_of_burst(unsigned bytes, unsigned flit_bytes, const PacketFormat& format) {
    const auto whole_flits = [&](unsigned size) { return (size + flit_bytes - 1) / flit_bytes; };
    const auto packet = [&](unsigned data) {
        return std::max(1U, whole_flits(format.header_bytes) + whole_flits(data));
    };
    const unsigned rest = bytes % format.data_bytes;
    return std::uint64_t{bytes / format.data_bytes} * packet(format.data_bytes) +
           (rest != 0 || bytes == 0 ? packet(rest) : 0);
}

}  // namespace weft
