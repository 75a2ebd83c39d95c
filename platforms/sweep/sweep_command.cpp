#include <weft/core/error.hpp>

#include "platforms/cli/commands.hpp"
#include "platforms/report/batch_pages.hpp"
#include "platforms/report/report_file.hpp"
#include "platforms/run/assignments.hpp"
#include "platforms/run/platform_yaml.hpp"
#include "platforms/sweep/sweep_output.hpp"
#include "platforms/sweep/sweep_spec.hpp"
#include "platforms/workers/printing.hpp"
#include "testbenches/files/output_file.hpp"

namespace weft {
namespace {

using Json = nlohmann::ordered_json;

Json point_json(const Probe& point) {
    Json json{{"rate", point.rate}};
    json.update(point.outcome.has_result()
                    ? Json::parse(point.outcome.json)
                    : Json{{"status", point.outcome.status}, {"error", point.outcome.error}});
    return json;
}

Json curve_json(const Curve& curve) {
    Json json{{"name", curve.name()},
              {"saturation", or_null(curve.saturation())},
              {"zero_load_latency", or_null(curve.zero_load().latency)},
              {"bounds", nullptr},
              {"platform", platform_yaml(curve.spec())}};
    if (const std::optional<Bounds>& bounds = curve.bounds()) {
        json["bounds"] = {{"throughput", bounds->throughput},
                          {"zero_load_latency", bounds->zero_load_latency},
                          {"strict", bounds->is_strict}};
    }
    for (const Probe& point : curve.points()) json["points"].push_back(point_json(point));
    return json;
}

bool has_deadlock(const Curve& curve) {
    return std::ranges::count(curve.points(), "deadlock", [](auto& point) { return point.outcome.status; }) !=
           0;
}

}  // namespace

Json sweep_json(const Curves& curves) {
    Json json{{"format", 1}};
    json.update(curve_json(curves.front()));
    for (const Curve& curve : curves) {
        Json each = curve_json(curve);
        for (Json& point : each["points"]) point.erase("links");
        json["curves"].push_back(std::move(each));
    }
    return json;
}

int sweep_command(const Arguments& arguments) {
    SweepSpec spec;
    std::string report_path;
    const CommandLine line{
        arguments, sweep_settings(spec) += report::report_settings(report_path),
        "Usage: weft sweep [PLATFORM.yaml...] [options]\nMeasures latency against load, and "
        "finds the saturation point. Each file is a curve, and options override it."};
    if (line.print_help()) return exit_finished;
    line.apply();
    Curves curves = curves_of(line.operands(), spec);
    Arguments inputs = line.operands();
    for (const Curve& curve : curves)
        std::ranges::copy(input_files(curve.spec()), std::back_inserter(inputs));
    refuse_overwriting(inputs, {spec.csv, spec.svg});
    std::optional<OutputFile> csv;
    std::optional<OutputFile> svg;
    if (!spec.csv.empty()) csv.emplace(spec.csv);
    if (!spec.svg.empty()) svg.emplace(spec.svg);
    std::optional<report::ReportFile> page;
    if (!report_path.empty()) page.emplace(report_path, "sweep", arguments, inputs);

    Workers workers{spec.workers};
    {
        Countdown countdown{"Runs"};
        Curve::measure(curves, workers, countdown);
    }
    for (const Curve& curve : curves) {
        if (!curve.fault().empty()) throw InputError{fmt::format("{}: {}", curve.name(), curve.fault())};
    }
    if (csv) csv->write(sweep_csv(curves));
    if (svg) svg->write(sweep_svg(curves));
    if (page) page->write(report::sweep_page(curves));
    if (line.json()) {
        print_with_tally(sweep_json(curves), workers.tally());
    } else {
        print_with_tally(sweep_text(curves), workers.tally());
    }
    return std::ranges::any_of(curves, has_deadlock) ? exit_design_fails : exit_finished;
}

}  // namespace weft
