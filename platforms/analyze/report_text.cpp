#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include <weft/routing/routings.hpp>

#include "platforms/analyze/report.hpp"
#include "platforms/run/cost.hpp"

namespace weft {
namespace {

template <class... Values>
std::string line(std::string_view label, fmt::format_string<Values...> format, Values&&... values) {
    return fmt::format("  {:<19}{}\n", label, fmt::format(format, std::forward<Values>(values)...));
}

std::string shown(const Count& count) {
    if (count.exact) return std::to_string(*count.exact);
    return fmt::format("{:.2f}e{:.0f}", std::pow(10, count.log10 - std::floor(count.log10)),
                       std::floor(count.log10));
}

std::string limit(double value) {
    return std::isfinite(value) ? fmt::format("{:.5g}", value) : "none";
}

std::string range(double least, double most) {
    return least == most ? limit(least) : limit(least) + " to " + limit(most);
}

std::string topology_text(const RoutedNetwork& network, const AnalysisReport& report) {
    const Topology& topology = network.topology();
    const auto& [structure, diameter, bisection, layout] = report.topology;
    const ShortestPaths& paths = structure.paths;
    std::string text = fmt::format("Topology: {}{}\n", topology.name,
                                   network.spec().has_faults() ? ", after its faults" : "");
    text += line("Size", "{} nodes, {} routers, {} one-way channels", topology.nodes(),
                 topology.routers.size(), structure.channels);
    text += line("Degree", "{}; with nodes, up to {} ports",
                 range(structure.least_degree, structure.most_degree), structure.radix);
    text += line("Symmetry", "{}",
                 !structure.symmetric   ? "not known"
                 : *structure.symmetric ? "the same from every node"
                                        : "not the same from every node");
    text += line("Diameter", "{} hops; the mean shortest path has {:.5g}", diameter, paths.mean_hops);
    text +=
        line("Path diversity", "{} shortest paths for a pair, {:.5g} on average{}",
             range(paths.fewest, paths.most), paths.mean, paths.sampled ? " (from a sample of sources)" : "");
    text += line("Bisection", "{}{} one-way channels{}", bisection.exact ? "" : "at most ",
                 bisection.channels, bisection.channels == 0 ? ", as all nodes share one switch" : "");
    text += line("Crosspoints", "{}", structure.crosspoints);
    text += line("Wire", "{:.6g} mm in channels, the longest {:.4g} mm; {:.6g} mm to and from nodes",
                 structure.wire_length, structure.longest_wire, structure.terminal_wire_length);
    text +=
        line("Thompson layout", "{} x {} = {} square tracks{}", layout.width, layout.height, layout.area(),
             bisection.exact && bisection.channels > 1
                 ? fmt::format("; none can be below {}", least_thompson_area(bisection.channels))
                 : "");
    text += line("Area", "{}", area_text(report.area));
    text += line("Leakage", "{:.4g} W", report.leakage);
    return text + line("Best radix", "{}, for routers of {:.5g} GB/s and {} nodes: {:.4g} cycles",
                       report.radix.radix, report.router_bandwidth / 1e9, topology.nodes(),
                       report.radix.latency);
}

std::string switches_text(const Topology& topology, const SwitchFigures& switches) {
    const RouterShape& first = topology.routers.front();
    return "\nAs a circuit switch\n" +
           line("Stages", "{}, with {} switches", topology.stages.size(), fmt::join(topology.stages, " + ")) +
           line("First switch", "{}x{}, with {} states, {} of them one to one", first.inputs, first.outputs,
                shown(switches.switch_states), shown(switches.switch_permutations)) +
           line("Class", "{}", name_of(switches.blocking)) +
           line("Permutations", "{} of {} pass without conflict", shown(switches.passing),
                shown(switches.permutations));
}

std::string setting_text(const std::vector<unsigned>& outputs) {
    if (outputs == std::vector{0U, 1U}) return "=";
    if (outputs == std::vector{1U, 0U}) return "x";
    std::vector<std::string> words;
    for (const unsigned output : outputs)
        words.push_back(output == SwitchSettings::idle ? "-" : std::to_string(output));
    return fmt::format("({})", fmt::join(words, " "));
}

std::string settings_text(const Topology& topology, const SwitchSettings& settings) {
    if (const auto& conflict = settings.conflict) {
        return line("This permutation", "BLOCKS: nodes {} and {} both need output {} of switch {}",
                    conflict->first_source, conflict->second_source, conflict->output.index,
                    conflict->output.router);
    }
    std::string text = line("This permutation",
                            "passes; a switch is straight (=), crossed (x), or lists each input's output");
    auto outputs = settings.outputs.begin();
    for (std::size_t stage = 0; stage < topology.stages.size(); ++stage) {
        std::vector<std::string> words;
        while (words.size() < topology.stages[stage]) words.push_back(setting_text(*outputs++));
        text += line(fmt::format("Stage {}", stage), "{}", fmt::join(words, " "));
    }
    return text;
}

std::string throughput_text(const RoutedNetwork& network, const AnalysisReport::Routed& routed) {
    const Throughput& throughput = routed.figures.throughput;
    const EffectiveBandwidth& bandwidth = routed.figures.bandwidth;
    const std::string_view unit = routed.workload.has_rates ? "times these rates" : "flits/node/cycle";
    std::string text = line("Hops", "{:.5g}", throughput.hops);
    if (std::isfinite(throughput.ideal)) {
        const Channel& tightest = network.topology().channels[throughput.tightest];
        text += line("Channel load", "up to {:.5g} flits a cycle{}", throughput.max_channel_load,
                     routed.workload.has_rates ? "" : ", if every node offers one");
        text += line("Ideal throughput", "{:.4g} {}, at which channel {}-{} is full", throughput.ideal, unit,
                     tightest.from.router, tightest.to.router);
    }
    if (throughput.bound() < throughput.ideal * (1 - 1e-9)) {
        text += line("Throughput bound", "{:.4g} {}, {}", throughput.bound(), unit,
                     throughput.credits < throughput.terminals
                         ? "as the buffers are shorter than a credit's round trip"
                         : "at which a node's own link is full");
    }
    const NetworkSpec& spec = network.spec();
    text += line("Bandwidth", "{:.5g} flits a cycle in all, or {:.5g} GB/s: the least of",
                 bandwidth.effective(), bandwidth.effective() * spec.flit_bytes * spec.clock_hertz / 1e9);
    text += line("", "{:>8}  injection", limit(bandwidth.injection));
    text += line("", "{:>8}  bisection, which {:.3g}% of the traffic crosses", limit(bandwidth.network),
                 100 * bandwidth.crossing_share);
    return text + line("", "{:>8}  reception, with a reception factor of {:.3g}", limit(bandwidth.reception),
                       bandwidth.reception_factor);
}

std::string latency_text(const RoutedNetwork& network, const ZeroLoad& zero_load) {
    const LatencyTerms& terms = zero_load.terms;
    const auto term = [](double cycles, std::string_view meaning) {
        return line("", "{:>8.2f}  {}", cycles, meaning);
    };
    return line("Zero-load latency", "{}{:.5g} cycles, or {:.5g} ns: the sum of",
                zero_load.exact ? "" : "about ", terms.total(),
                terms.total() * 1e9 / network.spec().clock_hertz) +
           term(terms.routers, "a router for each hop") + term(terms.links, "links between routers") +
           term(terms.serialization,
                fmt::format("serialization; these three are the textbook's {:.5g}", terms.textbook())) +
           term(terms.first_router, "the first router") +
           term(terms.terminal_links, "links from and to the nodes") +
           (terms.stalls > 1e-9 ? term(terms.stalls, "waits for credits or narrow links") : "");
}

std::string routed_text(const RoutedNetwork& network, const AnalysisReport::Routed& routed) {
    std::string text = fmt::format("\nRouting: {}, with {} virtual channel{}\n",
                                   routing_name(network.topology(), network.spec()), network.spec().vcs,
                                   network.spec().vcs == 1 ? "" : "s");
    text += line("Deadlock", "{}",
                 routed.proof.is_free() ? "none, by proof: the channel dependencies have no cycle"
                                        : "POSSIBLE: a packet on each of these may wait for the next");
    for (const auto& resource : routed.proof.cycle) text += line("", "{}", resource.name);
    text += fmt::format("\nTraffic: {}, {:.4g} flits a packet\n", routed.workload.name,
                        mean_flits(routed.workload.sizes));
    if (routed.workload.name.starts_with("the devices"))
        text +=
            line("Judged", "the network ONLY: a memory may be too slow for these rates, as weft run shows");
    if (!routed.workload.left_out.empty())
        text += line("Left out", "with no set rate: {}", fmt::join(routed.workload.left_out, ", "));
    if (!network.routing().is_oblivious())
        text += line("Adaptive routing", "taken as in an idle network; under load it may do better");
    if (routed.workload.name.starts_with("worst"))
        text += line("Destinations", "{}", fmt::join(routed.permutation, ","));
    return text + throughput_text(network, routed) + latency_text(network, routed.figures.zero_load);
}

}  // namespace

std::string analysis_text(const RoutedNetwork& network, const AnalysisReport& report) {
    std::string text = topology_text(network, report);
    if (report.switches) text += switches_text(network.topology(), *report.switches);
    if (!report.routed)
        return text + "\nLoads, latency and the deadlock proof are left out: " + report.omission + "\n";
    if (report.routed->settings) text += settings_text(network.topology(), *report.routed->settings);
    return text + routed_text(network, *report.routed);
}

}  // namespace weft
