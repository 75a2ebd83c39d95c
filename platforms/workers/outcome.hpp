#pragma once

#include <optional>
#include <string>

namespace weft {

/// What became of one run.
struct Outcome {
    std::string status = "error";  ///< As in the run's JSON, unless it gave none.
    std::string error;
    std::string json;  ///< Without the timing figures.

    // Of packets, in cycles.
    std::optional<double> latency;
    std::optional<double> latency_ci95;
    std::optional<double> latency_p99;

    std::optional<double> offered;
    std::optional<double> accepted;
    bool optimistic = false;
    bool was_refused = false;  ///< The worker found fault with its input, so another try is of no use.

    [[nodiscard]] bool has_result() const { return !json.empty(); }
};

/// Reads the result in what a worker printed, where a launcher may have added lines of its own.
Outcome read_outcome(const std::string& printed);

}  // namespace weft
