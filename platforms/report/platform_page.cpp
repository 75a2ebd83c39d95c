#include <fmt/format.h>

#include "platforms/report/run_sections.hpp"
#include "platforms/soc/link_loads.hpp"
#include "platforms/soc/platform_output.hpp"
#include "platforms/soc/verdict.hpp"

namespace weft::report {
namespace {

constexpr std::size_t most_named = 5;

bool has_traffic(const DeviceResult& device) {
    return device.flow && !device.flow->targets.empty();
}

std::string listed(std::vector<std::string> items) {
    if (items.size() > most_named) {
        items[most_named] = fmt::format("{} more", items.size() - most_named);
        items.resize(most_named + 1);
    }
    if (items.size() == 1) return items.front();
    return fmt::format("{} and {}", fmt::join(items.begin(), items.end() - 1, ", "), items.back());
}

std::string verdict(const PlatformResult& platform) {
    if (platform.is_stuck()) return "The platform is stuck: nothing can go on.";
    if (platform.program_failed) return fmt::format("The platform fails: {}.", platform.ending);
    std::vector<std::string> failing;
    for (const DeviceResult& device : platform.devices) {
        if (!device.misses.empty()) failing.push_back(device.name);
    }
    if (!failing.empty()) {
        return fmt::format("The platform fails: {} {} requirements.", listed(failing),
                           failing.size() == 1 ? "misses its" : "miss their");
    }
    return std::ranges::any_of(platform.devices, &DeviceResult::is_judged)
               ? "The platform passes: every requirement is met."
               : fmt::format("The platform runs to its end: {}.", platform.ending);
}

std::string misses_of(const DeviceResult& device) {
    std::string text = fmt::format("{}.", fmt::join(device.misses, "; "));
    if (!device.cause) return text;
    text += fmt::format(" The cause: {}.", device.cause->text);
    std::vector<std::string> sharers;
    for (const auto& [name, share] : device.cause->sharers)
        sharers.push_back(fmt::format("{} {:.0f}%", name, 100 * share));
    return sharers.size() < 2 ? text : fmt::format("{} It is shared by {}.", text, listed(sharers));
}

/// The fullest link, and the busiest target.
std::string bottleneck(const PlatformResult& platform) {
    const LinkLoads loads{platform};
    const LinkLoads::Link& link = loads.fullest();
    const double share = loads.utilization(link);
    const DeviceResult& target =
        *std::ranges::max_element(platform.devices, {}, [](auto& each) { return each.report.busy; });
    const std::string network = fmt::format("fullest link ({}) is {:.3g}% full", link.name, 100 * share);
    if (!target.report.busy) return fmt::format("The {}.", network);
    const std::string memory = fmt::format("{} is {:.3g}% busy", target.name, 100 * *target.report.busy);
    return *target.report.busy > share ? fmt::format("Memory: {}, while the {}.", memory, network)
                                       : fmt::format("The network: its {}, while {}.", network, memory);
}

Chart time_chart(const PlatformResult& platform) {
    constexpr std::size_t most_bars = 24;
    std::vector<std::pair<std::string, TimeSpent>> flows;
    for (const DeviceResult& device : platform.devices) {
        if (has_traffic(device)) flows.emplace_back(device.name, time_spent(platform, *device.flow));
    }
    std::ranges::stable_sort(flows, std::greater{}, [](auto& flow) { return flow.second.total(); });
    flows.resize(std::min(flows.size(), most_bars));
    Chart chart{Chart::Kind::bars, "Where a request's time goes, for the slowest flows", "ns", ""};
    for (const auto& flow : flows) chart.labels.push_back(flow.first);
    const auto add = [&](const char* name, unsigned colour, double TimeSpent::*part) {
        Series& series = chart.series.emplace_back(Series{name, colour});
        for (const auto& flow : flows) series.points.push_back({flow.second.*part});
    };
    add("Rate limit", 4, &TimeSpent::at_limiter);
    add("Crossing the network", 0, &TimeSpent::travelling);
    add("Waiting for the network, or in it", 1, &TimeSpent::network_wait);
    add("Waiting at the target", 3, &TimeSpent::target_wait);
    add("Service", 2, &TimeSpent::service);
    return chart;
}

std::vector<std::string> device_names(const PlatformResult& platform) {
    std::vector<std::string> names(platform.network.nodes);
    for (const PlannedDevice& device : platform.plan.devices)
        names[device.node] += (names[device.node].empty() ? "" : " ") + device.name;
    return names;
}

}  // namespace

Page platform_page(const Watched& run, const PlatformResult& platform) {
    const RunResult& result = run.result;
    Page page{fmt::format("{} device{} on {}", platform.devices.size(),
                          platform.devices.size() == 1 ? "" : "s", result.topology),
              platform.passed() ? Tone::good : Tone::bad, verdict(platform)};
    double bytes_per_second = 0;
    for (const DeviceResult& device : platform.devices) {
        bytes_per_second += device.bytes_per_second;
        if (!device.misses.empty() && page.findings.size() < most_named)
            page.findings.push_back({device.name, misses_of(device)});
    }
    if (!platform.is_stuck()) page.findings.push_back({"Bottleneck", bottleneck(platform)});

    const auto judged = std::ranges::count_if(platform.devices, &DeviceResult::is_judged);
    const auto passed = std::ranges::count_if(
        platform.devices, [](auto& each) { return each.is_judged && each.misses.empty(); });
    if (judged != 0)
        page.tiles = {{"Devices that pass", std::to_string(passed), fmt::format("of {}", judged)}};
    page.tiles.push_back(tile_of("Time", platform.seconds(static_cast<double>(result.cycles)), "s"));
    page.tiles.push_back({"All flows", fmt::format("{:.3g}", bytes_per_second / 1e9), "GB/s"});
    add_common(page, result);

    if (platform.is_stuck()) add_waits(page, result);
    page.sections.push_back(links_section(run, device_names(platform)));
    if (std::ranges::any_of(platform.devices, has_traffic)) {
        page.sections.push_back({.title = "Flows",
                                 .charts = {time_chart(platform)},
                                 .tables = {table_of("", flow_table(platform))}});
    }
    if (result.has_latency()) page.sections.push_back(latency_section(run));
    Section devices{.title = "Devices", .listings = {{"Console", platform.console}}};
    for (const TextTable& rows : device_tables(platform)) devices.tables.push_back(table_of("", rows));
    if (!devices.tables.empty() || !platform.console.empty()) page.sections.push_back(devices);
    page.sections.push_back(cost_section(result));
    return page;
}

}  // namespace weft::report
