#pragma once

#include "platforms/soc/platform_result.hpp"

namespace weft {

/// Where the time of a flow's average piece went, in nanoseconds.
struct TimeSpent {
    double at_limiter = 0;
    double travelling = 0;
    double network_wait = 0;
    double service = 0;
    double target_wait = 0;
    std::size_t slowest_target = 0;

    [[nodiscard]] double waiting() const { return at_limiter + network_wait + target_wait; }
    [[nodiscard]] double total() const { return waiting() + travelling + service; }
};

/// The flow must have had a target.
TimeSpent time_spent(const PlatformResult& result, const FlowTotals& flow);

/// Holds each flow to its requirements, and finds the cause of each miss.
void judge(PlatformResult& result);

std::string megabytes_per_second(double bytes_per_second);

}  // namespace weft
