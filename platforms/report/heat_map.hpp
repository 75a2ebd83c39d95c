#pragma once

#include <string>
#include <vector>

#include "platforms/report/link_history.hpp"
#include "testbenches/measurement/run_result.hpp"

namespace weft {
class Network;
}

namespace weft::report {

/// By channel, the share of its capacity that the measured cycles used.
std::vector<double> link_shares(const Network& network, const RunResult& result);

/// The same for each window in turn.
std::vector<double> window_shares(const Network& network, const LinkHistory& history);

/// The floor plan and the use of its links, for heat_map.js. `node_names` are by node, or empty.
std::string heat_map_json(const Network& network, const RunResult& result, const LinkHistory& history,
                          const std::vector<std::string>& node_names);

}  // namespace weft::report
