#include "platforms/report/run_sections.hpp"

#include <fmt/format.h>

#include <cmath>

#include <weft/fabric/network.hpp>

#include "platforms/report/heat_map.hpp"
#include "platforms/run/cost.hpp"

namespace weft::report {
namespace {

using Amounts = std::vector<std::pair<std::string, double>>;

Chart bars_of(std::string title, std::string unit, const Amounts& amounts, unsigned colour) {
    Chart chart{Chart::Kind::bars, std::move(title), unit, "", {}, {{std::move(unit), colour}}};
    for (const auto& [name, amount] : amounts) {
        chart.labels.push_back(name);
        chart.series.front().points.push_back({amount});
    }
    return chart;
}

Chart histogram_of(const Histogram& latency) {
    // A few stragglers would squeeze all else into one column.
    constexpr std::uint64_t most_columns = 72;
    const std::uint64_t last = latency.percentile(99.9);
    const std::uint64_t width = (last - latency.min()) / most_columns + 1;
    Chart chart{Chart::Kind::histogram, "Distribution", "Latency in cycles", "Packets", {}, {{"Packets"}}};
    std::uint64_t counted = 0;
    const auto add = [&](std::string label, std::uint64_t so_far) {
        chart.labels.push_back(std::move(label));
        chart.series.front().points.push_back({static_cast<double>(so_far - std::exchange(counted, so_far))});
    };
    std::uint64_t from = latency.min();
    for (; from <= last; from += width) {
        const std::uint64_t to = from + width - 1;
        add(width == 1 ? std::to_string(from) : fmt::format("{}–{}", from, to), latency.count_up_to(to));
    }
    if (counted != latency.count()) add(fmt::format("{}+", from), latency.count());
    return chart;
}

/// How much longer the network's slowest link is than the one that the mean flit crossed, in cycles.
double slack_of_links(const Topology& topology, const RunResult& result) {
    double flits = 0;
    double cycles = 0;
    for (std::size_t i = 0; i < result.links.size(); ++i) {
        flits += static_cast<double>(result.links[i].flits);
        cycles += static_cast<double>(result.links[i].flits) * topology.channels[i].latency;
    }
    return flits == 0 ? 0
                      : std::ranges::max(topology.channels, {}, &Channel::latency).latency - cycles / flits;
}

}  // namespace

LatencyParts latency_parts(const Watched& run) {
    const Network& network = *run.scene.network;
    const PacketStats& stats = run.result.measured;
    const double hops = stats.per_packet(stats.hops);
    const auto alone = [&](unsigned links, unsigned flits) {
        return static_cast<double>(network.unhindered_latency(links, flits));
    };
    const auto after_head = [&](unsigned links) { return alone(links, 2) - alone(links, 1); };
    const double hop = alone(1, 1) - alone(0, 1) - slack_of_links(network.topology(), run.result);

    LatencyParts parts{stats.per_packet(stats.queueing)};
    const double inside = stats.latency.mean() - parts.at_source;
    parts.travel = std::min(alone(0, 1) + hops * hop, inside);
    parts.serialization =
        std::min((stats.per_packet(stats.flits) - 1) * std::lerp(after_head(0), after_head(1), hops),
                 inside - parts.travel);
    parts.contention = inside - parts.travel - parts.serialization;
    return parts;
}

Section latency_section(const Watched& run) {
    const Histogram& latency = run.result.measured.latency;
    const LatencyParts parts = latency_parts(run);
    return {.title = "Packet latency",
            .note = fmt::format(
                "From creation to the tail's arrival, over {} packets, in cycles: least {}, median {}, "
                "mean {:.2f}, p90 {}, p99 {}, most {}.",
                latency.count(), latency.min(), latency.percentile(50), latency.mean(),
                latency.percentile(90), latency.percentile(99), latency.max()),
            .charts = {histogram_of(latency), bars_of("Where the mean packet's time goes", "Cycles",
                                                      {{"Waiting at the source", parts.at_source},
                                                       {"Routers and links", parts.travel},
                                                       {"Serialization", parts.serialization},
                                                       {"Waiting in the network", parts.contention}},
                                                      0)}};
}

Section links_section(const Watched& run, const std::vector<std::string>& node_names) {
    return {"Link use",
            "The share of each one-way link's capacity that flits took. Each direction keeps to its right.",
            heat_map_json(*run.scene.network, run.result, run.history, node_names)};
}

Section cost_section(const RunResult& result) {
    const Energy& energy = result.energy;
    const Area& area = result.area;
    const double to_milliwatts = 1e3 / energy.seconds;
    return {.title = "Energy and area",
            .note = fmt::format(
                "The network used {} in {}: {} for its traffic, and {} of leakage. These are estimates "
                "from a technology table, for comparing designs.",
                with_prefix(energy.joules(), "J"), with_prefix(energy.seconds, "s"),
                with_prefix(energy.dynamic() / energy.seconds, "W"),
                with_prefix(energy.leakage / energy.seconds, "W")),
            .charts = {bars_of("Power without leakage", "mW",
                               {{"Buffers", energy.buffers * to_milliwatts},
                                {"Crossbars", energy.crossbars * to_milliwatts},
                                {"Allocators", energy.allocators * to_milliwatts},
                                {"Routing", energy.routing * to_milliwatts},
                                {"Links", energy.links * to_milliwatts}},
                               1),
                       bars_of("Area", "mm²",
                               {{"Buffers", area.buffers},
                                {"Crossbars", area.crossbars},
                                {"Allocators", area.allocators},
                                {"Links", area.links}},
                               2)}};
}

Tile tile_of(std::string label, double value, std::string_view unit) {
    const std::vector<std::string> words = split(with_prefix(value, unit), " ");
    return {std::move(label), words.front(), words.back()};
}

void add_common(Page& page, const RunResult& result) {
    page.tiles.push_back(tile_of("Power", result.energy.watts(), "W"));
    page.tiles.push_back({"Area", fmt::format("{:.4g}", result.area.mm2()), "mm²"});
    if (result.timing == Timing::fast) page.title += ", with fast timing";
    if (!result.optimistic) return;
    if (page.tone == Tone::good) page.tone = Tone::warning;
    page.findings.push_back({"Caution",
                             "Fast timing is optimistic this near saturation, so the verdict may be wrong. "
                             "Run again with --timing cycle."});
}

void add_waits(Page& page, const RunResult& result) {
    page.sections.push_back(
        {.title = "Deadlock",
         .listings = {{"What waits for what", fmt::format("{}", fmt::join(result.blockage, "\n"))}}});
}

}  // namespace weft::report
