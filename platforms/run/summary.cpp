#include "platforms/run/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include <weft/config/network_settings.hpp>

#include <weft/config/flow_settings.hpp>

#include "platforms/run/cost.hpp"

namespace weft {
namespace {

template <class... Values>
std::string line(std::string_view label, fmt::format_string<Values...> format, Values&&... values) {
    return fmt::format("{:<10}{}\n", label, fmt::format(format, std::forward<Values>(values)...));
}

std::string counted(double count, std::string_view thing) {
    return fmt::format("{:g} {}{}", count, thing, count == 1 ? "" : "s");
}

std::string_view verdict(const RunResult& result) {
    if (result.status == RunStatus::deadlock) return "DEADLOCK: no flit can move";
    if (result.status == RunStatus::saturated) {
        return "SATURATED: the network cannot carry this load, so latency has no steady value";
    }
    if (!result.steady) return "ok, every packet delivered";
    return *result.steady ? "ok, steady"
                          : "ok, but NOT SHOWN TO BE STEADY: the run is too short, or latency drifts";
}

std::string timing(const RunResult& result) {
    if (result.timing == Timing::cycle) return line("Timing", "cycle-accurate");
    return line("Timing", "fast{}",
                result.optimistic ? ", and OPTIMISTIC this near saturation: check with --timing cycle" : "");
}

std::string routers(const NetworkSpec& spec) {
    if (spec.flow.planes.size() > 1) return fmt::format("{} planes", spec.flow.planes.size());
    const FlowControl control = spec.flow.planes.empty() ? spec.flow.control : spec.flow.planes.front();
    if (!is_buffered(control)) return name_of(control) + " flow control";
    return fmt::format("{}{} of {}", control == FlowControl::wormhole ? "" : name_of(control) + ", ",
                       counted(spec.vcs, "virtual channel"), counted(spec.buffer, "flit"));
}

/// What sets the network apart from the default, beyond what other lines show. Clocking changes no result.
std::string other_settings(const NetworkSpec& spec) {
    constexpr auto shown =
        std::to_array<std::string_view>({"network.topology", "network.vcs", "network.buffer",
                                         "network.flow_control", "network.timing", "network.clocking"});
    std::string text;
    for (const auto& [key, value] : changed_settings(spec)) {
        if (std::ranges::count(shown, key) == 0)
            text += line(text.empty() ? "Settings" : "", "{}: {}", key, value);
    }
    return text;
}

std::string tasks(const TaskCompletion& tasks) {
    if (!tasks.is_complete()) return line("Tasks", "ONLY {} of {} finished", tasks.finished, tasks.count);
    return line("Tasks", "all {} finished after {} cycles, or {:.6g} us", tasks.count, tasks.cycles,
                tasks.seconds * 1e6);
}

std::string workload(const RunSpec& spec) {
    if (spec.noxim.reads_file()) return line("Traffic", "Noxim's, from {}", spec.noxim.file);
    if (spec.noxim.traffic != noxim::Traffic::none)
        return line("Traffic", "Noxim's, at {:g} packets/node/cycle", spec.noxim.rate);
    if (!spec.graph.file.empty()) {
        return line("Graph", "{}, placed by {}", spec.graph.file,
                    spec.graph.placement.empty() ? "weft map" : spec.graph.placement);
    }
    if (!spec.trace.file.empty()) {
        return line("Trace", "{}, {} dependencies", spec.trace.file,
                    spec.trace.dependencies ? "with" : "without");
    }
    return line("Traffic", "{}{} at {:g} flits/node/cycle, {} a packet",
                spec.traffic.injection == Injection::bursty ? "bursty " : "", spec.traffic.pattern,
                spec.traffic.rate * spec.traffic.overload, counted(spec.traffic.mean_flits(), "flit"));
}

std::string cycles(const RunResult& result) {
    if (result.warmup >= result.cycles) return line("Cycles", "{}, all of them warm-up", result.cycles);
    return line("Cycles", "{}, of which {} warm-up and {} measured", result.cycles, result.warmup,
                result.measured_cycles);
}

std::string latency(const RunResult& result) {
    const PacketStats& stats = result.measured;
    if (stats.packets() == 0) return line("Latency", "no packet was measured");
    const double queueing = stats.per_packet(stats.queueing);
    const std::string interval = result.latency_half_width
                                     ? fmt::format(" +/- {:.2f} (95% confidence)", *result.latency_half_width)
                                     : "";
    return line("Latency", "mean {:.2f} cycles{}", stats.latency.mean(), interval) +
           line("", "{:.2f} queueing at the source, {:.2f} in the network over {:.2f} hops", queueing,
                stats.latency.mean() - queueing, stats.per_packet(stats.hops)) +
           line("", "min {}, p50 {}, p90 {}, p99 {}, max {}", stats.latency.min(),
                stats.latency.percentile(50), stats.latency.percentile(90), stats.latency.percentile(99),
                stats.latency.max());
}

std::string link_use(std::vector<LinkUse> links) {
    if (links.empty()) return {};
    double total = 0;
    for (const LinkUse& link : links) total += link.utilization;
    const double mean = total / static_cast<double>(links.size());
    std::ranges::stable_sort(links, std::greater{}, &LinkUse::flits);
    links.resize(std::min<std::size_t>(links.size(), 3));
    std::string busiest;
    for (const LinkUse& link : links) {
        busiest += fmt::format("{} {}-{} {:.3g}%", busiest.empty() ? "" : ",", link.from, link.to,
                               100 * link.utilization);
    }
    return line("Links", "{:.3g}% used on average; busiest{}", 100 * mean, busiest);
}

}  // namespace

std::string summary(const RunSpec& spec, const RunResult& result) {
    std::string text =
        line("Network", "{}, {} nodes, {}", result.topology, result.nodes, routers(spec.network));
    text += other_settings(spec.network);
    text += workload(spec);
    text += timing(result);
    text += line("Result", "{}", verdict(result));
    for (const std::string& wait : result.blockage) text += line("", "{}", wait);
    if (result.tasks) text += tasks(*result.tasks);
    text += cycles(result);
    text += line("Packets", "{} created, {} delivered, {} measured{}", result.created, result.delivered,
                 result.measured.packets(),
                 result.unsent != 0 ? fmt::format("; {} more never left their source", result.unsent) : "");
    if (result.diverted != 0) text += line("", "{} diverted to the reserve channels", result.diverted);
    if (result.lost != 0)
        text += line("", "{} LOST: their source or destination was out of service", result.lost);
    if (result.status == RunStatus::deadlock) return text;
    if (result.status == RunStatus::ok) text += latency(result);
    text += line("Load", "offered {:.4g}, accepted {:.4g} flits/node/cycle", result.offered, result.accepted);
    return text + link_use(result.links) + cost_text(result);
}

}  // namespace weft
