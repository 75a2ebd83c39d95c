#pragma once

#include <optional>
#include <string>
#include <vector>

#include <weft/config/network_spec.hpp>
#include <weft/energy/cost.hpp>
#include <weft/stats/packet_stats.hpp>

#include "testbenches/measurement/period_report.hpp"
#include "testbenches/noxim/figures.hpp"

namespace weft {

enum class RunStatus { ok, saturated, deadlock };

struct LinkUse {
    RouterId from = 0;
    RouterId to = 0;
    std::uint64_t flits = 0;
    double utilization = 0;  ///< Flits per cycle.
};

struct TaskCompletion {
    std::size_t count = 0;
    std::size_t finished = 0;
    Cycle cycles = 0;  ///< Until the last of them finished.
    double seconds = 0;

    [[nodiscard]] bool is_complete() const { return finished == count; }
};

struct RunResult {
    RunStatus status = RunStatus::ok;
    std::string topology;
    NodeId nodes = 0;
    Timing timing = Timing::cycle;
    bool optimistic = false;  ///< Fast timing near saturation.

    // The whole run.
    Cycle cycles = 0;
    std::uint64_t created = 0;
    std::uint64_t delivered = 0;
    std::uint64_t delivered_flits = 0;
    std::uint64_t diverted = 0;  ///< Delivered by the reserve channels, round a fault or in a recovery.
    std::uint64_t lost = 0;      ///< From or for a node that was out of service.
    std::uint64_t unsent = 0;    ///< Offered, but still waiting to be created when a saturated run stopped.
    std::vector<std::string> blockage;
    std::optional<TaskCompletion> tasks;  ///< Of a task graph.

    // The measured cycles, and the packets created in them.
    Cycle warmup = 0;
    Cycle measured_cycles = 0;
    PacketStats measured;
    std::optional<double> latency_half_width;
    std::optional<bool> steady;  ///< Empty for a trace, which has no steady state.
    double offered = 0;
    double accepted = 0;
    std::vector<LinkUse> links;
    Energy energy;
    Area area;
    std::optional<NoximFigures> noxim;
    std::optional<PeriodReport> periods;

    /// Without a steady state, latency depends on the length of the run and means nothing.
    [[nodiscard]] bool has_latency() const { return status == RunStatus::ok && measured.packets() != 0; }
};

}  // namespace weft
