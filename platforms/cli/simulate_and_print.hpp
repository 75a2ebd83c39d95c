#pragma once

#include <functional>
#include <string>

#include "platforms/run/run_spec.hpp"
#include "testbenches/measurement/run_result.hpp"

namespace weft {

namespace report {
class ReportFile;
}

using Reporter = std::function<std::string(const RunResult& result, double seconds)>;

/// Runs with a progress line, prints JSON or the reporter's text, and returns the exit status. Without a
/// reporter the text is Weft's summary. Any `page` gets the run's report.
int simulate_and_print(const RunSpec& spec, bool as_json, const Reporter& reporter = {},
                       report::ReportFile* page = nullptr);

/// Prints the platform file of a run, and returns the exit status.
int emit_yaml(const RunSpec& spec, bool as_json);

}  // namespace weft
