#pragma once

#include <vector>

namespace weft {

/// The column for each row, all different, with the greatest sum of weights. There are at least as many
/// columns as rows.
std::vector<unsigned> heaviest_assignment(const std::vector<std::vector<double>>& weights);

}  // namespace weft
