#pragma once

#include <map>

#include <weft/device/device_report.hpp>

#include "platforms/soc/plan.hpp"
#include "testbenches/measurement/run_result.hpp"

namespace weft {

/// A flow's traffic to one target. Times are sums over its pieces, in cycles.
struct TargetUse {
    std::uint64_t pieces = 0;
    std::uint64_t bytes = 0;
    std::uint64_t request_flits = 0;
    std::uint64_t response_flits = 0;
    Cycle at_limiter = 0;
    Cycle in_network = 0;
    Cycle at_target = 0;
    Cycle unhindered = 0;  ///< What the network would take with no other traffic.
};

/// What went through a device's initiator interfaces.
struct FlowTotals {
    Histogram latency;  ///< Of whole transactions, in cycles.
    std::uint64_t bytes_read = 0;
    std::uint64_t bytes_written = 0;
    Cycle first_start = never;
    Cycle last_end = 0;
    std::map<std::size_t, TargetUse> targets;  ///< By the target's place among the devices.
};

/// Why a flow missed a requirement.
struct Cause {
    std::string kind;  ///< link, memory, limit, outstanding, distance or source.
    std::string name;
    std::string text;
    std::vector<std::pair<std::string, double>>
        sharers{};  ///< Each with its share of that link's or memory's traffic.
};

struct DeviceResult {
    std::string name;
    DeviceReport report;
    std::optional<FlowTotals> flow;
    Cycle quickest_service = never;  ///< As a target.
    double bytes_per_second = 0;
    bool is_judged = false;
    std::vector<std::string> misses;
    std::optional<Cause> cause;
};

struct PlatformResult {
    Plan plan;
    RunResult network;                  ///< Its status is deadlock if the platform got stuck.
    std::vector<DeviceResult> devices;  ///< In the plan's order.
    std::string ending;                 ///< What ended the run.
    bool program_failed = false;
    std::string console;

    [[nodiscard]] double seconds(double cycles) const { return cycles / plan.network.clock_hertz; }
    [[nodiscard]] bool is_stuck() const { return network.status == RunStatus::deadlock; }

    [[nodiscard]] bool passed() const {
        return !is_stuck() && !program_failed &&
               std::ranges::all_of(devices, [](auto& each) { return each.misses.empty(); });
    }
};

}  // namespace weft
