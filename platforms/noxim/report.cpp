#include "platforms/noxim/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace weft::noxim {
namespace {

double ratio(std::uint64_t total, std::uint64_t count) {
    return count != 0 ? static_cast<double>(total) / static_cast<double>(count)
                      : std::numeric_limits<double>::quiet_NaN();
}

/// Matrices for MATLAB or Octave. The energy of a pair is always -1, as it is in Noxim.
std::string pair_tables(const NoximFigures& figures, Cycle cycles) {
    if (figures.pairs.empty()) return {};
    std::string text = "detailed = [\n";
    std::string longest;
    for (std::size_t node = 0; node < figures.pairs.size(); ++node) {
        text +=
            "%  src  dst delay avg delay max     throughput       energy    received    received\n"
            "%              cycles    cycles    flits/cycle        Joule     packets       flits\n";
        NoximFigures::Pair all;
        for (const auto& [source, pair] : figures.pairs[node]) {
            text += fmt::format(" {:5} {:4} {:9g} {:9} {:14g} {:12} {:11} {:11}\n", source, node,
                                ratio(pair.total_delay, pair.packets), pair.max_delay,
                                ratio(pair.flits, cycles), -1, pair.packets, pair.flits);
            all += pair;
        }
        text += fmt::format(
            "% Aggregated average delay (cycles): {:g}\n% Aggregated average throughput (flits/cycle): "
            "{:g}\n",
            ratio(all.total_delay, all.packets), ratio(all.flits, cycles));
        if (figures.mesh_width == 0) continue;
        longest += fmt::format("{} {:>5}{}", node % figures.mesh_width == 0 ? "   " : "",
                               all.packets != 0 ? std::to_string(all.max_delay) : "-1",
                               (node + 1) % figures.mesh_width == 0 ? "\n" : "");
    }
    return text + "];\n\n" + (longest.empty() ? "" : fmt::format("max_delay = [\n{}];\n\n", longest));
}

std::string buffer_table(const NoximFigures& figures) {
    if (figures.buffers.empty()) return {};
    std::string text = "Router id";
    std::string columns = "         ";
    const auto& widest =
        *std::ranges::max_element(figures.buffers, {}, [](const auto& inputs) { return inputs.size(); });
    for (std::size_t place = 0; place < widest.size(); ++place) {
        const std::string side =
            figures.mesh_width != 0 ? std::string{"NESWL"[place]} : std::to_string(place);
        for (std::size_t vc = 0; vc < widest[place].vcs.size(); ++vc) {
            text += fmt::format("\tBuffer {}{}\t", side,
                                widest[place].vcs.size() > 1 ? fmt::format("/{}", vc) : "");
            columns += "\tMean\tMax";
        }
    }
    text.back() = '\n';
    text += columns + "\n";
    for (std::size_t router = 0; router < figures.buffers.size(); ++router) {
        text += std::to_string(router);
        for (const NoximFigures::Input& input : figures.buffers[router]) {
            for (const auto& fill : input.vcs)
                text += input.is_linked ? fmt::format("\t{:g}\t{}", fill.mean, fill.max) : "\t\t";
        }
        text += "\n";
    }
    return text;
}

std::string totals(const RunResult& result) {
    const NoximFigures& figures = *result.noxim;
    const auto line = [](std::string_view label, double value) {
        return fmt::format("% {}: {:g}\n", label, value);
    };
    const bool any = figures.delay.count() != 0;
    const auto flits = static_cast<double>(figures.flits);
    const double throughput = flits / static_cast<double>(result.measured_cycles);
    return fmt::format("% Total received packets: {}\n% Total received flits: {}\n", figures.delay.count(),
                       figures.flits) +
           line("Received/Ideal flits Ratio", flits / figures.ideal_flits) +
           line("Average wireless utilization", 0) +
           line("Global average delay (cycles)",
                any ? figures.delay.mean() : std::numeric_limits<double>::quiet_NaN()) +
           line("Max delay (cycles)", any ? static_cast<double>(figures.delay.max()) : -1) +
           line("Network throughput (flits/cycle)", throughput) +
           line("Average IP throughput (flits/cycle/IP)", throughput / result.nodes) +
           line("Total energy (J)", figures.dynamic_joules + figures.static_joules) +
           line("\tDynamic energy (J)", figures.dynamic_joules) +
           line("\tStatic energy (J)", figures.static_joules);
}

}  // namespace

std::string report(const RunResult& result) {
    return pair_tables(*result.noxim, result.measured_cycles) + totals(result) + buffer_table(*result.noxim);
}

}  // namespace weft::noxim
