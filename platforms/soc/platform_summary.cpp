#include <fmt/format.h>

#include "platforms/run/cost.hpp"
#include "platforms/soc/platform_output.hpp"

namespace weft {
namespace {

using Row = std::vector<std::string>;

/// The first column is set to the left, and the others to the right.
std::string table(const TextTable& rows) {
    if (rows.size() == 1) return {};
    std::vector<std::size_t> widths(rows.front().size());
    for (const Row& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
    }
    std::string text;
    for (const Row& row : rows) {
        text += fmt::format("\n{:<{}}", row.front(), widths.front());
        for (std::size_t i = 1; i < row.size(); ++i) text += fmt::format("  {:>{}}", row[i], widths[i]);
    }
    return text + "\n";
}

Row flow_row(const PlatformResult& result, const DeviceResult& device) {
    const auto rate = [](double bytes) { return fmt::format("{:.1f}", bytes / 1e6); };
    const Histogram& latency = device.flow->latency;
    const auto time = [&](double percent) {
        return latency.count() == 0
                   ? "-"
                   : fmt::format("{:.0f}",
                                 result.seconds(static_cast<double>(latency.percentile(percent))) * 1e9);
    };
    const char* verdict = device.is_judged ? "pass" : "-";
    return {device.name,
            device.report.requested ? rate(*device.report.requested) : "-",
            rate(device.bytes_per_second),
            time(50),
            time(99),
            time(100),
            device.misses.empty() ? verdict : "FAIL"};
}

std::string misses(const DeviceResult& device) {
    constexpr std::size_t most_shown = 8;
    std::string text = "\n";
    for (const std::string& miss : device.misses) text += fmt::format("{}: {}\n", device.name, miss);
    if (!device.cause) return text;
    text += fmt::format("  Cause: {}\n", device.cause->text);
    const auto& sharers = device.cause->sharers;
    if (sharers.size() < 2) return text;
    for (std::size_t i = 0; i < std::min(sharers.size(), most_shown); ++i) {
        text += fmt::format("{} {} {:.0f}%", i == 0 ? "  Shared by:" : ",", sharers[i].first,
                            100 * sharers[i].second);
    }
    return text +
           (sharers.size() > most_shown ? fmt::format(" and {} more\n", sharers.size() - most_shown) : "\n");
}

}  // namespace

TextTable flow_table(const PlatformResult& result) {
    TextTable rows{{"Flow", "Asked MB/s", "Got MB/s", "p50 ns", "p99 ns", "max ns", "Verdict"}};
    for (const DeviceResult& device : result.devices) {
        if (device.flow && (device.flow->latency.count() != 0 || device.is_judged))
            rows.push_back(flow_row(result, device));
    }
    return rows;
}

std::vector<TextTable> device_tables(const PlatformResult& result) {
    std::map<Row, std::size_t> places;
    std::vector<TextTable> tables;
    for (const DeviceResult& device : result.devices) {
        if (device.report.figures.empty()) continue;
        Row header{"Device"};
        Row row{device.name};
        for (const DeviceReport::Figure& figure : device.report.figures) {
            header.push_back(figure.key);
            row.push_back(figure.is_whole() ? fmt::format("{:.0f}", figure.value)
                                            : fmt::format("{:.3g}", figure.value));
        }
        if (places.emplace(header, tables.size()).second) tables.push_back({header});
        tables[places[header]].push_back(row);
    }
    return tables;
}

std::string platform_summary(const PlatformResult& result) {
    std::string text = result.console;
    if (!text.empty()) text += text.ends_with('\n') ? "\n" : "\n\n";
    const RunResult& network = result.network;
    text += fmt::format("Platform  {} devices on {}\n", result.devices.size(), network.topology);
    text +=
        fmt::format("Time      {:.6g} us, {} cycles; {}\n",
                    result.seconds(static_cast<double>(network.cycles)) * 1e6, network.cycles, result.ending);
    if (network.optimistic)
        text += "Timing    fast, and OPTIMISTIC this near saturation: check with --timing cycle\n";
    text += cost_text(network) + table(flow_table(result));
    for (const TextTable& rows : device_tables(result)) text += table(rows);
    for (const DeviceResult& device : result.devices) text += device.misses.empty() ? "" : misses(device);
    if (result.is_stuck()) {
        text += "\nResult    STUCK\n";
        for (const std::string& wait : network.blockage) text += fmt::format("          {}\n", wait);
        return text;
    }
    text += fmt::format("\nResult    {}{}\n", result.passed() ? "PASS" : "FAIL",
                        result.program_failed ? ": " + result.ending : "");
    if (network.optimistic) {
        text +=
            "          UNRELIABLE: a link is full or nearly so, and fast timing does not divide it as "
            "routers do.\n"
            "          Any flow's pass or fail may be wrong. Run again with --timing cycle.\n";
    }
    return text;
}

}  // namespace weft
