#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "platforms/report/batch_pages.hpp"
#include "platforms/run/platform_yaml.hpp"
#include "platforms/sweep/sweep_output.hpp"

namespace weft::report {
namespace {

/// The busiest link at the last load before saturation, where the curve has one.
std::string bottleneck(const Curve& curve) {
    const Probe* last = nullptr;
    for (const Probe& point : curve.points()) {
        if (point.outcome.latency && point.rate <= curve.saturation().value_or(point.rate)) last = &point;
    }
    if (last == nullptr) return {};
    const auto links = nlohmann::json::parse(last->outcome.json).at("links");
    if (links.empty()) return {};
    const auto& link = *std::max_element(links.begin(), links.end(), [](auto& one, auto& other) {
        return one["utilization"] < other["utilization"];
    });
    return fmt::format(
        " At a load of {:g} the busiest link, from router {} to {}, carries {:.2f} flits a cycle.",
        last->rate, link["from"].get<unsigned>(), link["to"].get<unsigned>(),
        link["utilization"].get<double>());
}

std::pair<Tone, std::string> verdict(const Curves& curves) {
    for (const Curve& curve : curves) {
        for (const Probe& point : curve.points()) {
            if (point.outcome.status != "deadlock") continue;
            return {Tone::bad,
                    fmt::format("A network deadlocks at a load of {:g}: {}.", point.rate, curve.name())};
        }
    }
    const Curve& best = *std::ranges::max_element(curves, {}, &Curve::saturation);
    if (!best.saturation()) return {Tone::plain, "These loads do not show where the network saturates."};
    if (curves.size() == 1)
        return {Tone::plain,
                fmt::format("The network saturates at {:.3g} flits/node/cycle.", *best.saturation())};
    const bool all_saturate =
        std::ranges::all_of(curves, [](auto& each) { return each.saturation().has_value(); });
    return {Tone::plain,
            fmt::format("The highest saturation load{} is {:.3g} flits/node/cycle, with {}.",
                        all_saturate ? "" : " that these loads show", *best.saturation(), best.name())};
}

std::vector<Tile> tiles_of(const Curves& curves) {
    std::vector<Tile> tiles;
    for (const Curve& curve : curves) {
        if (!curve.saturation()) continue;
        tiles.push_back({curves.size() == 1 ? "Saturation" : curve.name(),
                         fmt::format("{:.3g}", *curve.saturation()), "flits/node/cycle"});
    }
    if (curves.size() != 1) return tiles;
    const Curve& curve = curves.front();
    if (curve.bounds())
        tiles.push_back(
            {"Analytic bound", fmt::format("{:.3g}", curve.bounds()->throughput), "flits/node/cycle"});
    tiles.push_back({"Zero-load latency", fmt::format("{:.1f}", *curve.zero_load().latency), "cycles"});
    return tiles;
}

Section curves_section(const Curves& curves) {
    const std::string load = "Offered load in flits/node/cycle";
    const PlotAxes axes = axes_for(curves);
    Chart latency{Chart::Kind::curves, "Latency",         load, "Mean latency in cycles", {}, {},
                  axes.load.end(),     axes.latency.end()};
    Chart accepted{Chart::Kind::curves, "Throughput", load, "Accepted load in flits/node/cycle", {}, {},
                   axes.load.end()};
    for (unsigned colour = 0; const Curve& curve : curves) {
        latency.series.push_back({curve.name(), colour});
        accepted.series.push_back({curve.name(), colour});
        for (const Probe& point : curve.points()) {
            if (point.outcome.latency)
                latency.series.back().points.push_back({point.rate, *point.outcome.latency});
            if (point.outcome.accepted)
                accepted.series.back().points.push_back({point.rate, *point.outcome.accepted});
        }
        if (const std::optional<Bounds>& bounds = curve.bounds()) {
            const double limit = bounds->throughput;
            const double least = bounds->zero_load_latency;
            const std::string name = curve.name() + ", bound";
            latency.series.push_back({name,
                                      colour,
                                      Series::Style::bound,
                                      {{0, least}, {limit, least}, {limit, axes.latency.end()}}});
            accepted.series.push_back(
                {name, colour, Series::Style::bound, {{0, 0}, {limit, limit}, {axes.load.end(), limit}}});
        }
        ++colour;
    }
    return {.title = "Curves",
            .note =
                "Dashed lines are the analytic bounds. Saturation is the load at which mean latency is three "
                "times its zero-load value.",
            .charts = {latency, accepted}};
}

}  // namespace

Page sweep_page(const Curves& curves) {
    Page page{fmt::format("Sweep of {}", curves.size() == 1 ? curves.front().name()
                                                            : fmt::format("{} networks", curves.size()))};
    std::tie(page.tone, page.verdict) = verdict(curves);
    page.tiles = tiles_of(curves);
    Section points{"Points"};
    for (const Curve& curve : curves) {
        page.findings.push_back({curve.name(), fmt::format("{}.{}", verdict_of(curve), bottleneck(curve))});
        points.tables.push_back(table_of(curve.name(), points_table(curve)));
        page.configuration.push_back({curve.name(), platform_yaml(curve.spec()), curves.size() == 1});
    }
    page.sections = {curves_section(curves), points};
    return page;
}

}  // namespace weft::report
