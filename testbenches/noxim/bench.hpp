#pragma once

#include "testbenches/measurement/progress.hpp"
#include "testbenches/measurement/run_result.hpp"
#include "testbenches/noxim/bench_spec.hpp"

namespace weft {
class Network;
struct Technology;
struct TechnologySpec;
}  // namespace weft

namespace weft::noxim {

/// Loads a network for a fixed time and takes Noxim's figures, then drains it for Weft's. Throws InputError.
RunResult run_bench(Network& network, const BenchSpec& spec, const Technology& technology,
                    ProgressListener listener);

/// With the leakage of Noxim's usual power file wherever the spec has Weft's. The two differ in nothing else.
TechnologySpec with_own_leakage(TechnologySpec spec);

}  // namespace weft::noxim
