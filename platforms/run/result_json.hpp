#pragma once

#include <nlohmann/json_fwd.hpp>

#include "testbenches/measurement/run_result.hpp"

namespace weft {

/// The result as docs/results.md describes it.
nlohmann::ordered_json result_json(const RunResult& result);

nlohmann::ordered_json area_json(const Area& area);

}  // namespace weft
