#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <nlohmann/json.hpp>

#include <weft/core/error.hpp>

#include "platforms/cli/commands.hpp"
#include "platforms/cli/progress_line.hpp"
#include "platforms/cli/simulate_and_print.hpp"
#include "platforms/noxim/report.hpp"
#include "platforms/noxim/translate.hpp"
#include "platforms/report/run_report.hpp"
#include "platforms/run/platform_yaml.hpp"
#include "platforms/run/result_json.hpp"
#include "platforms/run/simulate.hpp"
#include "platforms/run/summary.hpp"
#include "platforms/soc/platform_output.hpp"
#include "platforms/soc/simulate_platform.hpp"
#include "testbenches/files/output_file.hpp"

namespace weft {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

/// The result, and the seconds that it took. Writes the page of `file`, unless that is null.
template <class Simulate>
auto watch(Simulate simulate, const RunSpec& spec, report::ReportFile* file) {
    const auto start = Clock::now();
    std::optional<report::RunReport> report;
    if (file != nullptr) report.emplace(*file, spec);
    ProgressLine line;
    const auto hear = [&](const Progress& progress) {
        line.show(progress);
        if (report) report->hear(progress);
    };
    auto result = simulate(spec, hear, report ? &report->scene() : nullptr);
    const double seconds = seconds_since(start);
    if (report) report->write(result);
    return std::pair{std::move(result), seconds};
}

void print_json(nlohmann::ordered_json json, Cycle cycles, double seconds) {
    json["host"] = {{"seconds", seconds}, {"cycles_per_second", static_cast<double>(cycles) / seconds}};
    // A program may print any bytes.
    fmt::print("{}\n", json.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace));
}

void print_text(const std::string& text, Cycle cycles, double seconds) {
    fmt::print("{}", text);
    // Standard output stays the same from run to run.
    if (std::fflush(stdout) != 0) throw std::system_error{errno, std::generic_category()};
    std::fprintf(stderr, "Simulated in %.2f s, at %.0f cycles a second.\n", seconds,
                 static_cast<double>(cycles) / seconds);
}

int simulate_platform_and_print(const RunSpec& spec, bool as_json, report::ReportFile* page) {
    const auto [result, seconds] = watch(simulate_platform, spec, page);
    if (as_json) {
        print_json(platform_json(result), result.network.cycles, seconds);
    } else {
        print_text(platform_summary(result), result.network.cycles, seconds);
    }
    return result.passed() ? exit_finished : exit_design_fails;
}

}  // namespace

int simulate_and_print(const RunSpec& spec, const Invocation& invocation, const Reporter& reporter) {
    const Arguments outputs{spec.waveform.file, spec.follow.log, spec.follow.diagram, spec.platform.record};
    std::optional<report::ReportFile> file;
    // Listing the inputs takes a twentieth of a short run.
    if (!invocation.report.empty() ||
        !std::ranges::all_of(outputs, [](auto& path) { return path.empty(); })) {
        Arguments inputs = input_files(spec);
        inputs.insert(inputs.end(), invocation.files.begin(), invocation.files.end());
        refuse_overwriting(inputs, outputs);
        if (!invocation.report.empty())
            file.emplace(invocation.report, invocation.command, invocation.arguments, inputs);
    }
    report::ReportFile* const page = file ? &*file : nullptr;
    if (spec.noxim.verbose) std::fputs(platform_yaml(spec).c_str(), stderr);
    if (!spec.platform.devices.empty()) return simulate_platform_and_print(spec, invocation.as_json, page);
    const auto [result, seconds] = watch(simulate, spec, page);
    if (invocation.as_json) {
        print_json(result_json(result), result.cycles, seconds);
    } else if (reporter) {
        print_text(reporter(result, seconds), result.cycles, seconds);
    } else {
        print_text(summary(spec, result) + (result.noxim ? "\n" + noxim::report(result) : ""), result.cycles,
                   seconds);
    }
    if (result.tasks && !result.tasks->is_complete()) return exit_design_fails;
    return result.status == RunStatus::deadlock ? exit_design_fails : exit_finished;
}

int emit_yaml(const RunSpec& spec, const Invocation& invocation) {
    if (invocation.as_json) throw InputError{"give only one of --emit-yaml and --json"};
    if (!invocation.report.empty()) throw InputError{"give only one of --emit-yaml and --report"};
    refuse_idle_settings(spec);
    fmt::print("{}", platform_yaml(spec));
    return exit_finished;
}

int run_command(const Arguments& arguments) {
    RunSpec spec;
    Invocation invocation{"run", arguments};
    const CommandLine line{
        arguments, run_settings(spec) += report::report_settings(invocation.report),
        "Usage: weft run [PLATFORM.yaml] [options]\nRuns one simulation. Options override the file."};
    if (line.print_help()) return exit_finished;
    if (line.operands().size() > 1) {
        throw InputError{fmt::format("unexpected \"{}\"; weft run takes one platform file, and options",
                                     line.operands()[1])};
    }
    if (!line.operands().empty()) read_platform_file(line.operands().front(), spec);
    line.apply();
    invocation.files = line.operands();
    invocation.as_json = line.json();
    return simulate_and_print(spec, invocation);
}

int noxim_command(const Arguments& arguments) {
    noxim::Flags flags{arguments};
    const bool ignore_unknown = std::erase(flags.rest, "--ignore-unknown") != 0;
    RunSpec spec;
    Invocation invocation{"noxim", arguments};
    const CommandLine line{flags.rest,
                           run_settings(spec) += report::report_settings(invocation.report),
                           "Usage: weft noxim -config FILE [Noxim's flags] [--ignore-unknown] [options]\n"
                           "Runs a Noxim configuration. Options override what it translates to.\n\n" +
                               noxim::flags_help(),
                           {{"emit-yaml", "Prints the equivalent platform file, and runs nothing."}}};
    if (line.print_help()) return exit_finished;
    if (!line.operands().empty())
        throw InputError{
            fmt::format("unexpected \"{}\"; -help lists Noxim's flags", line.operands().front())};
    spec = noxim::translate(flags, ignore_unknown);
    line.apply();
    invocation.files = noxim::configuration_files(flags);
    invocation.as_json = line.json();
    return line.has("emit-yaml") ? emit_yaml(spec, invocation) : simulate_and_print(spec, invocation);
}

}  // namespace weft
