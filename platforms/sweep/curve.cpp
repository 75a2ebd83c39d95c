#include "platforms/sweep/curve.hpp"

#include <cmath>

#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>

#include "platforms/analyze/report.hpp"

namespace weft {

void require_variable_load(const RunSpec& spec) {
    const auto refuse_if = [](bool holds, const char* complaint) {
        if (holds) throw InputError{complaint};
    };
    refuse_output_files(spec);
    refuse_idle_settings(spec);
    refuse_if(!spec.platform.devices.empty(), "devices have no one load to sweep; measure their throughput");
    refuse_if(!spec.trace.file.empty(), "a trace has no load to sweep; leave it out, or use weft run");
    refuse_if(spec.noxim.traffic != noxim::Traffic::none,
              "Noxim's traffic cannot be swept; use a pattern, as in --traffic uniform");
    refuse_if(spec.classes.roles.size() > 1 || spec.traffic.overload != 1,
              "a sweep sets the whole load; leave out further classes and traffic.overload");
    refuse_if(
        !spec.graph.file.empty() && spec.graph.placement.empty(),
        "a sweep scales a graph's flows, and its tasks must stay put; give a --placement from weft map");
}

Curve::Curve(std::string name, RunSpec spec, std::vector<double> rates)
    : name_{std::move(name)},
      spec_{std::move(spec)},
      forecast_{forecast_for(spec_)},
      search_{forecast_.guess, forecast_.top, std::move(rates)} {}

Curve::Forecast Curve::forecast_for(const RunSpec& spec) {
    require_variable_load(spec);
    const RoutedNetwork network{spec.network};
    Forecast forecast;
    forecast.nodes = network.topology().nodes();
    forecast.guess = std::min(1.0, 8.0 / (network.topology().diameter + 1));
    if (spec.graph.file.empty() && !can_follow_routes(network.topology())) return forecast;

    const Workload workload = workload_of(network, spec, {});
    const TrafficFigures figures = analyze_traffic(network, workload.matrix, workload.sizes);
    forecast.guess = figures.throughput.bound();
    if (workload.has_rates) {
        forecast.graph_rate = workload.matrix.total() / forecast.nodes;
        forecast.guess *= forecast.graph_rate;
        forecast.top = forecast.graph_rate / std::ranges::max(workload.matrix.sent());
    }
    if (is_analysable(spec.network) && spec.classes.is_plain())
        forecast.bounds = {forecast.guess, figures.zero_load.terms.total(), network.routing().is_oblivious()};
    return forecast;
}

RunSpec Curve::spec_for(const Probe& probe) const {
    RunSpec spec = spec_;
    if (forecast_.graph_rate == 0) {
        spec.traffic.rate = probe.rate;
    } else {
        spec.graph.scale *= probe.rate / forecast_.graph_rate;
    }
    MeasurementSpec& measurement = spec.measurement;
    if (probe.length == Probe::until_precise) {
        measurement = {{}, {}, measurement.precision};
        if (spec.classes.is_plain()) spec.periods.reset();
        return spec;
    }
    if (spec.periods || measurement.cycles) return spec;

    // A brief run lasts for this many trips or bursts, and sees this many packets.
    constexpr double trips = 120;
    constexpr double packets = 10'000;
    const TrafficSpec& traffic = spec.traffic;
    const double burst_period =
        traffic.burst.value_or(TrafficSpec::default_phase) + traffic.gap.value_or(TrafficSpec::default_phase);
    const double trip = *zero_load().latency + (traffic.injection == Injection::bursty ? burst_period : 0);
    const double brief =
        std::max(trips * trip, packets * traffic.mean_flits() / probe.rate / forecast_.nodes);
    const double effort = std::pow(MeasurementSpec{}.precision / measurement.precision, 2);
    const double cycles = brief * static_cast<unsigned>(probe.length) * effort;
    measurement.cycles = static_cast<Cycle>(std::clamp<double>(cycles, 10 * trip, limits::run_cycles));
    measurement.warmup = measurement.warmup.value_or(*measurement.cycles / 4);
    return spec;
}

std::optional<double> Curve::carried_load() const {
    const bool all_pass =
        std::ranges::all_of(points(), [](auto& point) { return point.outcome.status == "ok"; });
    return !saturation() && all_pass && !points().empty() ? points().back().rate : saturation();
}

std::string Curve::fault() const {
    if (!zero_load().has_result()) return zero_load().error;
    if (!zero_load().latency)
        return fmt::format("the lightest load gives no latency (status: {}); try it with weft run",
                           zero_load().status);
    const bool any_ran =
        std::ranges::any_of(points(), [](auto& point) { return point.outcome.has_result(); });
    return any_ran ? "" : points().front().outcome.error;
}

void Curve::measure(std::vector<Curve>& curves, Workers& workers, Countdown& countdown) {
    for (;;) {
        std::vector<std::pair<Curve*, Probe>> round;
        for (Curve& curve : curves) {
            for (Probe& probe : curve.search_.next_round()) round.emplace_back(&curve, std::move(probe));
        }
        if (round.empty()) return;
        std::size_t expected = round.size();
        for (const Curve& curve : curves) expected += curve.search_.likely_later_runs();
        countdown.expect(expected);
        workers.run(
            round.size(), [&](std::size_t i) { return round[i].first->spec_for(round[i].second); },
            [&](std::size_t i, Outcome outcome) { round[i].second.outcome = std::move(outcome); }, countdown);
        for (auto& [curve, probe] : round) curve->search_.record(std::move(probe));
    }
}

}  // namespace weft
