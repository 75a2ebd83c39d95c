#pragma once

#include "platforms/run/assignments.hpp"
#include "platforms/sweep/curve.hpp"

namespace weft {

/// The options of `weft sweep`.
struct SweepSpec {
    RunSpec scratch;
    Assignments options;                   ///< Those of a run.
    std::vector<Assignments> comparisons;  ///< Each has the alternatives for one setting.
    std::vector<double> rates;
    std::string csv;
    std::string svg;
    WorkersSpec workers;
};

Settings sweep_settings(SweepSpec& spec);

/// One for each file and each combination of the compared values. Throws InputError.
std::vector<Curve> curves_of(const std::vector<std::string>& files, const SweepSpec& spec);

}  // namespace weft
