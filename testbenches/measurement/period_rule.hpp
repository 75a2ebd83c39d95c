#pragma once

#include <optional>

#include <weft/config/settings.hpp>
#include <weft/core/types.hpp>

namespace weft {

/// BookSim's way to time a run. It passes in periods, and the changes are those of the cumulative mean
/// latency and accepted load from one period to the next, as fractions. A negative limit is none.
struct PeriodRule {
    Cycle period = 1000;
    unsigned warmup_periods = 3;  ///< 0 warms up until the changes are small.
    unsigned max_periods = 10;    ///< Warm-up included.
    double latency_limit = 500;   ///< A mean above it ends the run as saturated.
    double warmup_latency_change = 0.05;
    double warmup_accepted_change = 0.05;
    double stop_latency_change = 0.05;
    double stop_accepted_change = 0.05;
    bool loaded_drain = true;  ///< Whether the load stays on until the measured packets have arrived.
    unsigned repeats = 1;

    // Batches take the place of periods, unless there are none.
    unsigned batches = 0;
    unsigned batch_packets = 1000;  ///< For each node.
    unsigned batch_window = 0;      ///< The most of them that are unfinished, or 0.
};

/// With keys such as "periods.length".
Settings period_settings(PeriodRule& rule);

/// The whole section. Any key in it brings the rule into force.
Settings periods_settings(std::optional<PeriodRule>& rule);

}  // namespace weft
