#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <weft/core/types.hpp>
#include <weft/stats/histogram.hpp>

namespace weft {

class Network;

/// Totals over finished transactions or messages. Times are in cycles of the network's clock.
struct FlowCounts {
    Histogram latency;  ///< From the request to the response's arrival; for a message, to its own arrival.
    std::uint64_t errors = 0;
    std::uint64_t bytes_read = 0;     ///< Without an error.
    std::uint64_t bytes_written = 0;  ///< Without an error. Messages count as writes.
    Cycle first_start = never;
    Cycle last_end = 0;

    void add(Cycle start, Cycle end) {
        latency.add(end - start);
        first_start = std::min(first_start, start);
        last_end = std::max(last_end, end);
    }
};

/// The traffic from one interface or message port to another.
struct FlowStatistics : FlowCounts {
    std::string source;
    std::string destination;
    double bytes_per_second = 0;  ///< From the flow's first start to its last end.
};

/// The flows that have carried anything, in the order in which their ends were created.
std::vector<FlowStatistics> flow_statistics(Network& network);

}  // namespace weft
