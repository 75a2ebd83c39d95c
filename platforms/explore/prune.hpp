#pragma once

#include "platforms/run/run_spec.hpp"

namespace weft {

/// What is known of a design before any run.
struct Inspection {
    double area = 0;       ///< In square millimetres.
    std::string hazard;    ///< How it can deadlock, which no run can rule out.
    std::string overload;  ///< Where the traffic that it must carry exceeds a link's capacity.
    bool suits_fast_level = false;
};

/// A load counts once it is past a capacity by the fraction `margin`. Throws InputError for a design that
/// cannot be built.
Inspection inspect(const RunSpec& spec, double margin);

}  // namespace weft
