#include "platforms/soc/verdict.hpp"

#include <fmt/format.h>

#include "platforms/soc/link_loads.hpp"

namespace weft {

TimeSpent time_spent(const PlatformResult& result, const FlowTotals& flow) {
    std::uint64_t pieces = 0;
    for (const auto& each : flow.targets) pieces += each.second.pieces;
    const auto mean = [&](Cycle total) {
        return result.seconds(static_cast<double>(total)) * 1e9 / static_cast<double>(pieces);
    };
    TimeSpent time;
    for (const auto& [target, use] : flow.targets) {
        const Cycle travelling = std::min(use.unhindered, use.in_network);
        const Cycle service = use.pieces * result.devices[target].quickest_service;
        time.at_limiter += mean(use.at_limiter);
        time.travelling += mean(travelling);
        time.network_wait += mean(use.in_network - travelling);
        time.service += mean(service);
        time.target_wait += mean(use.at_target - service);
    }
    time.slowest_target =
        std::ranges::max_element(flow.targets, {}, [](auto& each) { return each.second.at_target; })->first;
    return time;
}

namespace {

decltype(Cause::sharers) shares(const PlatformResult& result, const std::map<std::size_t, double>& amounts) {
    double total = 0;
    for (const auto& each : amounts) total += each.second;
    decltype(Cause::sharers) sharers;
    for (const auto& [device, amount] : amounts)
        sharers.emplace_back(result.devices[device].name, total == 0 ? 0 : amount / total);
    std::ranges::stable_sort(sharers, std::greater{}, &std::pair<std::string, double>::second);
    return sharers;
}

Cause memory_cause(const PlatformResult& result, const TimeSpent& time) {
    std::map<std::size_t, double> bytes;
    for (std::size_t i = 0; i < result.devices.size(); ++i) {
        const std::optional<FlowTotals>& flow = result.devices[i].flow;
        if (flow && flow->targets.contains(time.slowest_target))
            bytes[i] = static_cast<double>(flow->targets.at(time.slowest_target).bytes);
    }
    const DeviceResult& memory = result.devices[time.slowest_target];
    const std::string busy =
        memory.report.busy ? fmt::format(", {:.0f}% busy", 100 * *memory.report.busy) : "";
    return {"memory", memory.name,
            fmt::format("memory {}{}: {:.0f} of {:.0f} ns go there", memory.name, busy,
                        time.service + time.target_wait, time.total()),
            shares(result, bytes)};
}

Cause find_cause(const PlatformResult& result, const LinkLoads& loads, std::size_t index, bool is_late) {
    // Below these a flow is not short of what it asks, nothing is full, and waiting is not what costs the
    // time.
    constexpr double satisfied = 0.98;
    constexpr double full = 0.9;
    constexpr double congested = 0.25;

    const DeviceResult& device = result.devices[index];
    const CommonSpec& common = result.plan.devices[index].common;
    const double requested = device.report.requested.value_or(HUGE_VAL);
    if (requested < common.require.bandwidth && device.bytes_per_second >= satisfied * requested) {
        return {"source", device.name, "it asks for only " + megabytes_per_second(requested)};
    }
    const TimeSpent time = time_spent(result, *device.flow);
    if (time.at_limiter > std::max(time.network_wait, time.target_wait)) {
        return {"limit", device.name,
                fmt::format("its limit of {}: {:.0f} of {:.0f} ns go there",
                            megabytes_per_second(common.qos.limit), time.at_limiter, time.total())};
    }
    const LinkLoads::Link& link = loads.fullest_for(index);
    const double memory_load = result.devices[time.slowest_target].report.busy.value_or(0);
    const bool has_waited = time.waiting() >= congested * time.total();
    if (has_waited || std::max(loads.utilization(link), memory_load) >= full) {
        if (has_waited ? time.target_wait > time.network_wait : memory_load > loads.utilization(link))
            return memory_cause(result, time);
        return {"link", link.name,
                fmt::format("{}, {:.0f}% full: {:.0f} of {:.0f} ns go on waiting in the network", link.name,
                            100 * loads.utilization(link), time.network_wait, time.total()),
                shares(result, link.by_device)};
    }
    if (!is_late) {
        return {"outstanding", device.name,
                fmt::format("it has too little under way for a round trip of {:.0f} ns; raise its "
                            "outstanding, burst or fifo",
                            time.total())};
    }
    if (time.service > time.travelling) return memory_cause(result, time);
    return {"distance", device.name,
            fmt::format("distance: {:.0f} of {:.0f} ns go on crossing an empty network", time.travelling,
                        time.total())};
}

std::vector<std::string> latency_misses(const PlatformResult& result, const Histogram& latency,
                                        const Requirements& require) {
    if (latency.count() == 0) return {"no transaction finished"};
    std::vector<std::string> misses;
    const auto check = [&](const char* name, auto cycles, double most) {
        constexpr double rounding = 1e-15;
        const double seconds = result.seconds(static_cast<double>(cycles));
        if (most == 0 || seconds <= most + rounding) return;
        misses.push_back(fmt::format("{} latency is {:.6g} ns, above the {:.6g} ns required", name,
                                     seconds * 1e9, most * 1e9));
    };
    check("mean", latency.mean(), require.latency_mean);
    check("p50", latency.percentile(50), require.latency_p50);
    check("p99", latency.percentile(99), require.latency_p99);
    check("max", latency.max(), require.latency_max);
    return misses;
}

}  // namespace

void judge(PlatformResult& result) {
    std::optional<LinkLoads> loads;
    for (std::size_t i = 0; i < result.devices.size(); ++i) {
        DeviceResult& device = result.devices[i];
        const Requirements& require = result.plan.devices[i].common.require;
        device.is_judged = require.any() || device.report.has_requirement || !device.report.misses.empty();
        if (require.any()) device.misses = latency_misses(result, device.flow->latency, require);
        const bool is_late = !device.misses.empty();
        if (device.bytes_per_second < require.bandwidth) {
            device.misses.push_back(fmt::format("bandwidth is {}, below the {} required",
                                                megabytes_per_second(device.bytes_per_second),
                                                megabytes_per_second(require.bandwidth)));
        }
        std::ranges::copy(device.report.misses, std::back_inserter(device.misses));
        if (!device.misses.empty() && device.flow && !device.flow->targets.empty()) {
            if (!loads) loads.emplace(result);
            device.cause = find_cause(result, *loads, i, is_late);
        }
        std::ranges::copy(device.report.faults, std::back_inserter(device.misses));
    }
}

std::string megabytes_per_second(double bytes_per_second) {
    return fmt::format("{:.6g} MB/s", bytes_per_second / 1e6);
}

}  // namespace weft
