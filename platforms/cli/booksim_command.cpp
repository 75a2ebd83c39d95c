#include <fmt/format.h>

#include <weft/core/error.hpp>

#include "platforms/booksim/report.hpp"
#include "platforms/cli/commands.hpp"
#include "platforms/cli/simulate_and_print.hpp"
#include "platforms/report/report_file.hpp"
#include "platforms/run/summary.hpp"

namespace weft {

int booksim_command(const Arguments& arguments) {
    BooksimRun run;
    RunSpec& spec = run.spec;
    Invocation invocation{"booksim", arguments};
    const CommandLine line{arguments,
                           run_settings(spec) += report::report_settings(invocation.report),
                           "Usage: weft booksim CONFIG [key=value...] [options]\n"
                           "Runs a BookSim 2 configuration. Options override what it translates to.",
                           {{"emit-yaml", "Prints the equivalent platform file, and runs nothing."},
                            {"ignore-unknown", "Passes over the keys that BookSim 2 does not have."}}};
    if (line.print_help()) return exit_finished;
    run = translate_booksim(line.operands(), line.has("ignore-unknown") ? booksim::UnknownKeys::ignore
                                                                        : booksim::UnknownKeys::refuse);
    line.apply();
    const bool timed_by_options = spec.measurement.warmup || spec.measurement.cycles ||
                                  spec.measurement.precision != MeasurementSpec{}.precision ||
                                  !spec.trace.file.empty() || !spec.graph.file.empty();
    if (timed_by_options) spec.periods.reset();
    refuse_idle_settings(spec);
    for (const std::string& note : run.notes) fmt::print(stderr, "weft: note: {}\n", note);
    invocation.files = line.operands();
    invocation.as_json = line.json();
    if (line.has("emit-yaml")) return emit_yaml(spec, invocation);
    return simulate_and_print(spec, invocation, [&](const RunResult& result, double seconds) {
        if (!result.periods || result.status == RunStatus::deadlock) return summary(spec, result);
        return fmt::format("{}Total run time {:g}\n", booksim::report(run, *result.periods), seconds);
    });
}

}  // namespace weft
