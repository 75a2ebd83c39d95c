#include "testbenches/measurement/measurement_spec.hpp"

#include <weft/core/limits.hpp>

namespace weft {

Settings measurement_settings(MeasurementSpec& spec) {
    return {
        {"run.warmup", "warmup", field::integer(spec.warmup, 0, limits::run_cycles, "cycles"),
         "Cycles before measurement; by default until the network is steady, and none for a trace."},
        {"run.cycles", "cycles", field::integer(spec.cycles, 1, limits::run_cycles, "cycles"),
         "Measured cycles; by default until the mean latency is precise, or the whole trace."},
        {"run.precision", "", field::real(spec.precision, 1e-4, 0.5),
         "The confidence interval to reach, and the drift to tolerate, as a fraction of the mean latency."},
    };
}

}  // namespace weft
