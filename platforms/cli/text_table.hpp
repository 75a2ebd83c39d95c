#pragma once

#include <string>
#include <vector>

namespace weft {

/// Rows of cells, with the headings first.
using TextTable = std::vector<std::vector<std::string>>;

}  // namespace weft
