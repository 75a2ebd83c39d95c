#pragma once

#include <weft/energy/cost.hpp>

#include "platforms/run/run_spec.hpp"
#include "testbenches/measurement/run_result.hpp"

namespace weft {

class Network;
struct Hardware;
struct Topology;

/// The parts of a run's network, with buffers for each virtual network that its devices need. This and
/// area_of() simulate nothing. Throws InputError.
Hardware hardware_of(const RunSpec& spec, const Topology& topology);
Area area_of(const RunSpec& spec);

/// Fills in the area, and the energy of the measured cycles.
void add_cost(RunResult& result, Network& network, const Technology& technology);

/// Such as "31.5 mW".
std::string with_prefix(double value, std::string_view unit);

/// The lines of a summary.
std::string cost_text(const RunResult& result);
std::string area_text(const Area& area);

}  // namespace weft
