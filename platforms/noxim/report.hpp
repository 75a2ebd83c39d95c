#pragma once

#include <string>

#include "testbenches/measurement/run_result.hpp"

namespace weft::noxim {

/// The lines that Noxim prints at the end of a run, for a result that has its figures.
std::string report(const RunResult& result);

}  // namespace weft::noxim
