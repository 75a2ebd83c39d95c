#pragma once

#include <functional>
#include <string>
#include <vector>

#include "platforms/run/run_spec.hpp"
#include "testbenches/measurement/run_result.hpp"

namespace weft {

/// How a run was asked for.
struct Invocation {
    std::string command{};
    std::vector<std::string> arguments{};
    std::vector<std::string> files{};  ///< Those that the spec was read from.
    std::string report{};              ///< Where its page goes, if anywhere.
    bool as_json = false;
};

using Reporter = std::function<std::string(const RunResult& result, double seconds)>;

/// Runs with a progress line, prints JSON or the reporter's text, and returns the exit status. Without a
/// reporter the text is Weft's summary. Throws InputError if an output would replace an input.
int simulate_and_print(const RunSpec& spec, const Invocation& invocation, const Reporter& reporter = {});

/// Prints the platform file of a run, and returns the exit status.
int emit_yaml(const RunSpec& spec, const Invocation& invocation);

}  // namespace weft
