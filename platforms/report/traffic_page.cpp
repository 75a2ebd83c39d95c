#include <fmt/format.h>

#include <filesystem>
#include <numeric>

#include <weft/fabric/network.hpp>

#include "platforms/report/heat_map.hpp"
#include "platforms/report/run_sections.hpp"
#include "platforms/run/cost.hpp"
#include "testbenches/traffic/patterns.hpp"

namespace weft::report {
namespace {

std::string traffic_name(const RunSpec& spec) {
    for (const std::string& file : {spec.graph.file, spec.trace.file}) {
        if (!file.empty()) return std::filesystem::path{file}.filename();
    }
    if (spec.noxim.traffic != noxim::Traffic::none) return "Noxim's traffic";
    if (!spec.classes.is_plain()) return "traffic in classes";
    return fmt::format("{} traffic at {:g} flits/node/cycle", spec.traffic.pattern,
                       spec.traffic.rate * spec.traffic.overload);
}

/// By node, the flits per cycle that are meant for it. Empty where no steady rates say so.
std::vector<double> offered_to_nodes(const Watched& run) {
    constexpr NodeId most_nodes = 4096;  // A pattern has a share for each pair.
    const RunSpec& spec = run.spec;
    std::vector<double> offered(run.result.nodes);
    if (run.scene.graph) {
        for (const NodeFlow& flow : run.scene.graph->flows) offered[flow.destination] += flow.rate;
        return offered;
    }
    const bool is_pattern =
        spec.trace.file.empty() && spec.noxim.traffic == noxim::Traffic::none && spec.classes.is_plain();
    if (!is_pattern || run.result.nodes > most_nodes) return {};
    const Pattern pattern = make_pattern(spec.traffic, run.scene.network->topology(), spec.network.seed);
    for (NodeId source = 0; source < run.result.nodes; ++source) {
        pattern.for_each_destination(source, [&](NodeId destination, double share) {
            offered[destination] += share * spec.traffic.rate * spec.traffic.overload;
        });
    }
    return offered;
}

std::string bottleneck(const Watched& run) {
    constexpr double full = 0.9;
    constexpr double swamped = 2;  // Such a node backs traffic up until other links fill too.
    const bool is_saturated = run.result.status == RunStatus::saturated;
    const std::vector<double> shares = link_shares(*run.scene.network, run.result);
    const auto busiest = std::ranges::max_element(shares);
    const double share = shares.empty() ? 0 : *busiest;
    const std::vector<double> offered = offered_to_nodes(run);
    const auto hottest = std::ranges::max_element(offered);
    const double demand = offered.empty() ? 0 : *hottest;
    // Nodes that are all offered alike lose flits in the network before their own links fill.
    const bool is_hot_spot =
        demand * run.result.nodes > 1.01 * std::accumulate(offered.begin(), offered.end(), 0.0) &&
        demand > share;
    if (is_hot_spot && (!is_saturated || (demand >= full && share < full) || demand > swamped)) {
        return fmt::format("The link to node {} is offered {:.0f}% of what it can carry.",
                           hottest - offered.begin(), 100 * demand);
    }
    if (share == 0)
        return is_saturated ? "The switch itself, as no flit crossed a link between routers."
                            : "None: no flit crossed a link between routers.";
    const LinkUse& use = run.result.links[busiest - shares.begin()];
    const std::string link =
        fmt::format("from router {} to {}, is {:.3g}% full", use.from, use.to, 100 * share);
    if (const auto count = std::ranges::count_if(shares, [](double each) { return each >= full; }); count > 1)
        return fmt::format("{} links are over {:.0f}% full. The busiest, {}.", count, 100 * full, link);
    if (share >= full || !is_saturated) return fmt::format("The busiest link, {}.", link);
    return fmt::format(
        "The busiest link, {}. No link is full, so flits lose the rest of the time in the routers, "
        "waiting for buffers, virtual channels or the switch.",
        link);
}

/// For traffic with no steady state, whose mean may hide a burst.
std::string peak_finding(const Watched& run) {
    const std::vector<double> shares = window_shares(*run.scene.network, run.history);
    const auto place = static_cast<std::size_t>(std::ranges::max_element(shares) - shares.begin());
    const LinkUse& link = run.result.links[place % run.result.links.size()];
    const Cycle start = place / run.result.links.size() * run.history.width();
    return fmt::format("From cycle {} to {}, the link from router {} to {} is {:.3g}% full.", start,
                       std::min(start + run.history.width(), run.result.cycles), link.from, link.to,
                       100 * shares[place]);
}

std::string latency_finding(const Watched& run) {
    const Histogram& latency = run.result.measured.latency;
    const LatencyParts parts = latency_parts(run);
    return fmt::format(
        "A packet takes {:.1f} cycles on average, and 99% arrive within {}. Of the mean, {:.0f}% is "
        "waiting at the source and {:.0f}% waiting in the network.",
        latency.mean(), latency.percentile(99), 100 * parts.at_source / latency.mean(),
        100 * parts.contention / latency.mean());
}

std::pair<Tone, std::string> verdict(const RunResult& result) {
    if (result.status == RunStatus::deadlock)
        return {Tone::bad,
                fmt::format("The network deadlocks: by cycle {}, no flit can move.", result.cycles)};
    if (result.status == RunStatus::saturated) {
        return {
            Tone::warning,
            fmt::format("The network is saturated: it accepts {:.3g} of the {:.3g} flits/node/cycle offered.",
                        result.accepted, result.offered)};
    }
    if (const auto& tasks = result.tasks) {
        if (!tasks->is_complete())
            return {Tone::bad, fmt::format("Only {} of {} tasks finish.", tasks->finished, tasks->count)};
        return {Tone::good, fmt::format("All {} tasks finish, after {}.", tasks->count,
                                        with_prefix(tasks->seconds, "s"))};
    }
    if (result.lost != 0)
        return {Tone::warning,
                fmt::format("{} packets are lost, as their nodes are out of service.", result.lost)};
    if (!result.steady)
        return {Tone::good, fmt::format("The network delivers all {} packets.", result.delivered)};
    if (*result.steady) return {Tone::good, "The network carries this load."};
    return {Tone::warning,
            "Every packet arrives, but the run is too short to show a steady state, or latency drifts."};
}

Section graph_section(const PlacedGraph& graph) {
    constexpr std::size_t most_rows = 1000;
    const Application& application = graph.application;
    std::vector<Application::Edge> edges = application.edges;
    std::ranges::stable_sort(edges, std::greater{}, &Application::Edge::amount);
    edges.resize(std::min(edges.size(), most_rows));
    Table table{edges.size() < application.edges.size() ? fmt::format("The {} largest", most_rows) : "",
                {"Flow", "From node", "To node", graph.flows.empty() ? "Bytes" : "Asked MB/s"}};
    for (const auto& [from, to, amount] : edges) {
        table.rows.push_back(
            {{fmt::format("{} → {}", application.tasks[from].name, application.tasks[to].name),
              std::to_string(graph.nodes[from]), std::to_string(graph.nodes[to]),
              fmt::format("{:.6g}", amount)}});
    }
    return {.title = "Flows", .tables = {table}};
}

std::vector<std::string> task_names(const Watched& run) {
    if (!run.scene.graph) return {};
    std::vector<std::string> names(run.result.nodes);
    for (std::size_t task = 0; task < run.scene.graph->nodes.size(); ++task)
        names[run.scene.graph->nodes[task]] = run.scene.graph->application.tasks[task].name;
    return names;
}

}  // namespace

Page traffic_page(const Watched& run) {
    const RunResult& result = run.result;
    Page page{fmt::format("{} under {}", result.topology, traffic_name(run.spec))};
    std::tie(page.tone, page.verdict) = verdict(result);
    if (result.status == RunStatus::deadlock) {
        add_waits(page, result);
    } else {
        page.findings.push_back({"Bottleneck", bottleneck(run)});
        if (!result.steady && result.measured.hops != 0) page.findings.push_back({"Peak", peak_finding(run)});
    }
    page.sections.push_back(links_section(run, task_names(run)));
    if (result.has_latency()) {
        const PacketStats& stats = result.measured;
        page.findings.push_back({"Latency", latency_finding(run)});
        page.tiles = {{"Mean latency", fmt::format("{:.1f}", stats.latency.mean()), "cycles"},
                      {"p99 latency", std::to_string(stats.latency.percentile(99)), "cycles"},
                      {"Hops", fmt::format("{:.2f}", stats.per_packet(stats.hops)), ""}};
        page.sections.push_back(latency_section(run));
    } else {
        page.tiles = {{"Offered", fmt::format("{:.3g}", result.offered), "flits/node/cycle"}};
    }
    page.tiles.push_back({"Accepted", fmt::format("{:.3g}", result.accepted), "flits/node/cycle"});
    add_common(page, result);
    if (run.scene.graph) page.sections.push_back(graph_section(*run.scene.graph));
    page.sections.push_back(cost_section(result));
    return page;
}

}  // namespace weft::report
