#include "platforms/booksim/report.hpp"

#include <fmt/format.h>

#include <array>
#include <functional>

namespace weft::booksim {
namespace {

constexpr auto spreads = std::to_array<std::pair<const char*, Spread ClassFigures::*>>({
    {"Packet latency", &ClassFigures::packet_latency},
    {"Network latency", &ClassFigures::network_latency},
    {"Flit latency", &ClassFigures::flit_latency},
    {"Fragmentation", &ClassFigures::fragmentation},
    {"Injected packet rate", &ClassFigures::injected_packets},
    {"Accepted packet rate", &ClassFigures::accepted_packets},
    {"Injected flit rate", &ClassFigures::injected_flits},
    {"Accepted flit rate", &ClassFigures::accepted_flits},
});

/// Each figure is the mean over the repeats.
template <class Repeat, class Figure>
double mean_of(const std::vector<Repeat>& repeats, Figure figure) {
    double sum = 0;
    for (const Repeat& repeat : repeats) sum += std::invoke(figure, repeat);
    return sum / static_cast<double>(repeats.size());
}

std::array<double, 3> least_mean_most(const std::vector<Spread>& repeats) {
    return {mean_of(repeats, &Spread::least), mean_of(repeats, &Spread::mean),
            mean_of(repeats, &Spread::most)};
}

struct Lines {
    std::string text;
    std::string csv;
};

void add_class(Lines& lines, const PeriodReport& result, std::size_t index) {
    const auto line = [&](const std::string& label, double value) {
        lines.text += fmt::format("{} = {:g} ({} samples)\n", label, value, result.repeats.size());
    };
    const auto single = [&](const std::string& label, double value) {
        line(label, value);
        lines.csv += fmt::format(",{:g}", value);
    };
    const auto averaged = [&](auto figure) {
        return mean_of(result.repeats, [&](const auto& classes) { return figure(classes[index]); });
    };
    for (const auto& [label, member] : spreads) {
        std::vector<Spread> repeats;
        repeats.reserve(result.repeats.size());
        for (const auto& classes : result.repeats) repeats.push_back(classes[index].*member);
        const auto [least, mean, most] = least_mean_most(repeats);
        line(std::string{label} + " average", mean);
        line("\tminimum", least);
        line("\tmaximum", most);
        lines.csv += fmt::format(",{:g},{:g},{:g}", least, mean, most);
    }
    single("Injected packet size average", averaged([](const ClassFigures& of) {
               return of.injected_flits.sum() / of.injected_packets.sum();
           }));
    single("Accepted packet size average", averaged([](const ClassFigures& of) {
               return of.accepted_flits.sum() / of.accepted_packets.sum();
           }));
    single("Hops average", averaged([](const ClassFigures& of) { return of.routers.mean(); }));
}

}  // namespace

std::string report(const BooksimRun& run, const PeriodReport& result) {
    if (result.abandoned) return "Simulation unstable, ending ...\n";
    Lines batches;
    if (!result.batch_cycles.empty()) {
        const auto [least, mean, most] = least_mean_most(result.batch_cycles);
        batches.text = fmt::format(
            "Overall min batch duration = {1:g} ({0} samples)\n"
            "Overall avg batch duration = {2:g} ({0} samples)\n"
            "Overall max batch duration = {3:g} ({0} samples)\n",
            result.repeats.size(), least, mean, most);
        batches.csv = fmt::format(",{:g},{:g},{:g}", least, mean, most);
    }
    Lines lines;
    lines.text = fmt::format("Time taken is {} cycles\n====== Overall Traffic Statistics ======\n",
                             result.last_cycles);
    const ClassesSpec& classes = run.spec.classes;
    for (std::size_t index = 0; index < classes.roles.size(); ++index) {
        const TrafficSpec& traffic = index == 0 ? run.spec.traffic : classes.further[index - 1];
        const std::size_t start = lines.text.size();
        lines.text += fmt::format("====== Traffic class {} ======\n", index);
        lines.csv +=
            fmt::format("results:{},{},{:d},{:g}", index,
                        index < run.patterns.size() ? run.patterns[index] : traffic.pattern,
                        classes.roles[index].replies, traffic.rate * traffic.overload / traffic.mean_flits());
        add_class(lines, result, index);
        lines.csv += batches.csv + "\n";
        if (!classes.roles[index].measured) lines.text.resize(start);
    }
    return lines.text + batches.text + (run.csv ? lines.csv : "");
}

}  // namespace weft::booksim
