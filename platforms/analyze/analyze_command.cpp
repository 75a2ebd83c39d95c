#include <fmt/format.h>

#include <array>

#include <weft/config/network_settings.hpp>
#include <weft/core/error.hpp>
#include <weft/routing/routings.hpp>

#include "platforms/analyze/drawing.hpp"
#include "platforms/analyze/report.hpp"
#include "platforms/cli/commands.hpp"
#include "platforms/run/platform_yaml.hpp"
#include "testbenches/files/output_file.hpp"

namespace weft {
namespace {

/// A platform file may hold a whole run, but of its options only these bear on the analysis.
Settings analyzed_settings(RunSpec& run, AnalysisSpec& spec) {
    Settings settings = network_settings(run.network);
    const Settings traffic = traffic_settings(run.traffic);
    for (const Setting& setting : traffic.all()) {
        const bool is_timing = setting.option == "rate" || setting.option == "injection" ||
                               setting.option == "burst" || setting.option == "gap";
        if (!is_timing) settings += {setting};
    }
    settings += graph_settings(run.graph);
    settings += technology_settings(run.technology);
    // --set may change a device.
    const Settings platform = platform_settings(run.platform);
    for (const Setting& setting : platform.all()) {
        if (setting.option.empty()) settings += {setting};
    }
    settings += analysis_settings(spec);
    return settings;
}

/// The analysis describes the input-queued wormhole router with credits.
std::optional<std::pair<std::string, std::string>> other_mechanism(const NetworkSpec& spec) {
    constexpr auto others = std::to_array<std::string_view>(
        {"network.flow_control", "network.planes", "network.class_planes", "network.side_buffer",
         "network.circuit_hold", "network.throttle", "network.backpressure", "network.shared_buffer",
         "network.bit_error_rate", "network.resend", "network.router.organization", "network.router.queue",
         "network.router.internal_speedup", "network.router.bypass", "network.router.packet_slots"});
    for (const auto& setting : changed_settings(spec)) {
        const auto covers = [&](std::string_view prefix) { return setting.first.starts_with(prefix); };
        if (std::ranges::any_of(others, covers) || setting.second == "bubble") return setting;
    }
    return {};
}

void refuse_other_mechanisms(const NetworkSpec& spec) {
    if (const auto setting = other_mechanism(spec)) {
        throw InputError{fmt::format(
            "{}: weft analyze has no figures for \"{}\"; leave it out, or measure it with weft run",
            setting->first, setting->second)};
    }
}

Annotations annotations_of(const RoutedNetwork& network, const AnalysisReport& report) {
    if (!report.routed) return {network.topology().name, {}, {}, {}};
    const Workload& workload = report.routed->workload;
    return {fmt::format("{}, {} routing", network.topology().name,
                        routing_name(network.topology(), network.spec())),
            workload.node_names, report.routed->figures.loads, "flits a cycle, " + workload.name};
}

}  // namespace

bool is_analysable(const NetworkSpec& spec) {
    return !other_mechanism(spec);
}

int analyze_command(const Arguments& arguments) {
    RunSpec run;
    AnalysisSpec spec;
    const CommandLine line{arguments, analyzed_settings(run, spec),
                           "Usage: weft analyze [PLATFORM.yaml] [options]\n"
                           "Gives a network's exact figures and its deadlock proof, with no simulation."};
    if (line.print_help()) return exit_finished;
    if (line.operands().size() > 1) {
        throw InputError{fmt::format("unexpected \"{}\"; weft analyze takes one platform file, and options",
                                     line.operands()[1])};
    }
    if (!line.operands().empty()) read_platform_file(line.operands().front(), run);
    line.apply();
    refuse_idle_settings(run);
    refuse_other_mechanisms(run.network);
    if (!run.trace.file.empty())
        throw InputError{"a trace has no steady rates to analyse; leave out trace.file, or use weft run"};
    refuse_overwriting(line.operands(), {spec.svg, spec.dot});
    refuse_overwriting(input_files(run), {spec.svg, spec.dot});
    std::optional<OutputFile> svg;
    std::optional<OutputFile> dot;
    if (!spec.svg.empty()) svg.emplace(spec.svg);
    if (!spec.dot.empty()) dot.emplace(spec.dot);

    const RoutedNetwork network{run.network};
    const AnalysisReport report = analyze(network, run, spec);
    if (svg) svg->write(draw_svg(network.topology(), annotations_of(network, report)));
    if (dot) dot->write(draw_dot(network.topology(), annotations_of(network, report)));
    fmt::print("{}", line.json() ? analysis_json(network, report) : analysis_text(network, report));
    return report.routed && !report.routed->proof.is_free() ? exit_design_fails : exit_finished;
}

}  // namespace weft
