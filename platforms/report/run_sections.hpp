#pragma once

#include "platforms/report/link_history.hpp"
#include "platforms/report/page.hpp"
#include "platforms/run/run_spec.hpp"
#include "platforms/run/scene.hpp"
#include "testbenches/measurement/run_result.hpp"

namespace weft {
struct PlatformResult;
}

/// The pages of single runs, and what they share.
namespace weft::report {

/// A finished run.
struct Watched {
    const RunSpec& spec;
    const RunResult& result;
    const Scene& scene;
    const LinkHistory& history;
};

Page traffic_page(const Watched& run);
Page platform_page(const Watched& run, const PlatformResult& platform);

/// The mean latency of a packet in parts, in cycles.
struct LatencyParts {
    double at_source = 0;
    double travel = 0;  ///< Of a head through an empty network.
    double serialization = 0;
    double contention = 0;
};

/// These two need a result that has a latency.
LatencyParts latency_parts(const Watched& run);
Section latency_section(const Watched& run);

/// `node_names` are by node, or empty.
Section links_section(const Watched& run, const std::vector<std::string>& node_names);
Section cost_section(const RunResult& result);

/// With a prefix on the unit.
Tile tile_of(std::string label, double value, std::string_view unit);

/// Adds the tiles of power and area, and any warning about the fast level.
void add_common(Page& page, const RunResult& result);

/// Adds what waits for what in a run that is stuck.
void add_waits(Page& page, const RunResult& result);

}  // namespace weft::report
