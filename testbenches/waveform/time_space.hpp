#pragma once

#include <string>
#include <vector>

#include <weft/waveform/hop_log.hpp>

/// Views of a hop log that is not empty. A diagram has a row for each link and a column for each cycle, and
/// throws InputError if it would be too large to read.
namespace weft {

std::string hop_log_csv(const std::vector<LinkCrossing>& crossings);
std::string time_space_text(const std::vector<LinkCrossing>& crossings);
std::string time_space_svg(const std::vector<LinkCrossing>& crossings);

}  // namespace weft
