#pragma once

#include <string>
#include <vector>

#include "platforms/run/run_spec.hpp"

namespace weft {

/// The run that BookSim would make of these files and `key=value` overrides. Throws InputError, which lists
/// every key that is unknown or asks for something that Weft lacks.
RunSpec translate_booksim(const std::vector<std::string>& arguments);

}  // namespace weft
