#pragma once

#include <weft/core/types.hpp>

namespace weft {

/// BookSim's way to time a run. It passes in periods, and the changes are those of the cumulative mean
/// latency and accepted load from one period to the next, as fractions.
struct PeriodRule {
    Cycle period = 1000;
    unsigned warmup_periods = 3;  ///< 0 warms up until the changes are small.
    unsigned max_periods = 10;    ///< Warm-up included.
    double latency_limit = 500;   ///< A mean above it counts as saturation. Negative for none.
    double warmup_latency_change = 0.05;
    double warmup_accepted_change = 0.05;
    double stop_latency_change = 0.05;
    double stop_accepted_change = 0.05;
};

}  // namespace weft
