#include <cmath>

#include "platforms/cli/csv.hpp"
#include "platforms/sweep/sweep_output.hpp"

namespace weft {
namespace {

char mark_of(const Curves& curves, const Curve& curve) {
    return curves.size() == 1 ? 'o' : static_cast<char>('a' + (&curve - curves.data()));
}

std::string cell(std::optional<double> value, int decimals) {
    return value ? fmt::format("{:.{}f}", *value, decimals) : "-";
}

std::string table(const Curve& curve) {
    std::string text = fmt::format("{}\n", curve.name());
    for (const std::vector<std::string>& row : points_table(curve))
        text +=
            fmt::format("{:>9}{:>10}{:>10}{:>7}{:>8}  {}\n", row[0], row[1], row[2], row[3], row[4], row[5]);
    return text + "\n";
}

std::string plot(const Curves& curves) {
    const PlotAxes axes = axes_for(curves);
    const int columns_a_step = 66 / axes.load.steps;
    const int rows_a_step = 18 / axes.latency.steps;
    const int width = columns_a_step * axes.load.steps;
    const int height = rows_a_step * axes.latency.steps;
    std::vector<std::string> rows(height + 1, std::string(width + 1, ' '));
    const auto column_of = [&](double load) { return std::lround(load / axes.load.end() * width); };
    const auto row_of = [&](double latency) {
        return std::lround(std::min(latency / axes.latency.end(), 1.0) * height);
    };
    for (const Curve& curve : curves) {
        if (!curve.bounds()) continue;
        const long column = column_of(curve.bounds()->throughput);
        const long floor = row_of(curve.bounds()->zero_load_latency);
        std::fill_n(rows[floor].begin(), std::min<long>(column, width) + 1, '.');
        for (long row = floor + 1; row <= height && column <= width; ++row) rows[row][column] = ':';
    }
    for (const Curve& curve : curves) {
        for (const Probe& point : curve.points()) {
            const long column = column_of(point.rate);
            if (point.outcome.latency <= axes.latency.end() && point.outcome.latency && column <= width)
                rows[row_of(*point.outcome.latency)][column] = mark_of(curves, curve);
        }
    }
    std::string text =
        "Mean latency in cycles, against load in flits/node/cycle. Dots are analytic bounds.\n";
    for (int row = height; row >= 0; --row) {
        const int step = row / rows_a_step;
        rows[row].erase(rows[row].find_last_not_of(' ') + 1);
        text += fmt::format("{:>7} |{}\n",
                            row % rows_a_step == 0 ? fmt::format("{:g}", step * axes.latency.step) : "",
                            rows[row]);
    }
    std::string labels;
    for (int step = 0; step <= axes.load.steps; ++step)
        labels += fmt::format("{:<{}g}", step * axes.load.step, columns_a_step);
    return text + fmt::format("{:8}+{:-<{}}\n{:9}{}\n\n", "", "", width + 1, "", trimmed(labels));
}

}  // namespace

Axis::Axis(double most) : step{std::pow(10, std::floor(std::log10(most)) - 1)} {
    constexpr int most_steps = 6;
    const double decade = step;
    for (const double multiple : {2, 5, 10, 20}) {
        if (step * most_steps < most) step = multiple * decade;
    }
    steps = static_cast<int>(std::ceil(most / step - 1e-9));
}

PlotAxes axes_for(const Curves& curves) {
    double load = 0;
    double latency = 0;
    for (const Curve& curve : curves) {
        const double zero_load = *curve.zero_load().latency;
        load = std::max({load, curve.saturation().value_or(curve.points().back().rate),
                         curve.bounds() ? curve.bounds()->throughput : 0});
        latency = std::max(latency, 1.2 * zero_load);
        for (const Probe& point : curve.points()) {
            if (!point.outcome.latency) continue;
            load = std::max(load, point.rate);
            latency = std::max(latency,
                               std::min(*point.outcome.latency, (SaturationSearch::factor + 1) * zero_load));
        }
    }
    return {Axis{load}, Axis{latency}};
}

TextTable points_table(const Curve& curve) {
    TextTable rows{{"Load", "Accepted", "Latency", "+-", "p99", "Status"}};
    for (const Probe& point : curve.points()) {
        const Outcome& outcome = point.outcome;
        rows.push_back({fmt::to_string(point.rate), cell(outcome.accepted, 4), cell(outcome.latency, 1),
                        cell(outcome.latency_ci95, 1), cell(outcome.latency_p99, 0),
                        outcome.has_result() ? outcome.status + (outcome.optimistic ? ", OPTIMISTIC" : "")
                                             : fmt::format("error: {}", outcome.error)});
    }
    return rows;
}

std::string verdict_of(const Curve& curve) {
    const std::optional<double> saturation = curve.saturation();
    std::string text = saturation ? fmt::format("saturates at {:.4g} flits/node/cycle", *saturation)
                                  : fmt::format("loads from {} to {} do not show where it saturates",
                                                curve.points().front().rate, curve.points().back().rate);
    if (const auto range = curve.saturation_range(); range && !saturation)
        text = fmt::format("saturates between {} and {} flits/node/cycle", range->first, range->second);
    if (const std::optional<Bounds>& bounds = curve.bounds()) {
        const char* kind = bounds->is_strict ? "bound" : "bound for evenly split routes";
        text += saturation ? fmt::format(", {:.0f}% of the {}, {:.4g}",
                                         100 * *saturation / bounds->throughput, kind, bounds->throughput)
                           : fmt::format("; the {} is {:.4g}", kind, bounds->throughput);
    }
    text += fmt::format("; {:.1f} cycles at zero load", *curve.zero_load().latency);
    if (saturation && curve.spec().network.timing == Timing::fast) text += "; OPTIMISTIC, as timing is fast";
    return text;
}

std::string sweep_text(const Curves& curves) {
    std::string text;
    for (const Curve& curve : curves) text += table(curve);
    text += plot(curves);
    for (const Curve& curve : curves)
        text += fmt::format("{}  {}: {}\n", mark_of(curves, curve), curve.name(), verdict_of(curve));
    return text;
}

std::string sweep_csv(const Curves& curves) {
    Csv csv;
    for (const char* name : {"curve", "rate", "status", "offered", "accepted", "latency", "latency_ci95",
                             "latency_p99", "saturation", "throughput_bound", "error"}) {
        csv.text(name);
    }
    csv.end_row();
    for (const Curve& curve : curves) {
        const auto bound = curve.bounds() ? std::optional{curve.bounds()->throughput} : std::nullopt;
        for (const Probe& point : curve.points()) {
            const Outcome& outcome = point.outcome;
            csv.text(curve.name()).number(point.rate).text(outcome.status);
            csv.number(outcome.offered).number(outcome.accepted);
            csv.number(outcome.latency).number(outcome.latency_ci95).number(outcome.latency_p99);
            csv.number(curve.saturation()).number(bound).text(outcome.error).end_row();
        }
    }
    return csv.table();
}

}  // namespace weft
