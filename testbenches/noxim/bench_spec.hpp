#pragma once

#include <string>
#include <vector>

#include <weft/config/settings.hpp>
#include <weft/core/types.hpp>

#include "testbenches/traffic/weighted.hpp"

namespace weft::noxim {

enum class Traffic {
    none,
    random,
    transpose1,
    transpose2,
    bitreversal,
    shuffle,
    butterfly,
    local,
    ulocal,
    table,
    hardcoded
};

/// The `noxim` section of a platform file: Noxim's traffic, and its run of a fixed length.
struct BenchSpec {
    Traffic traffic = Traffic::none;
    std::string file;
    double rate = 0.01;  ///< Packets per node per cycle.
    double repeat_rate = 0.01;
    unsigned min_flits = 8;
    unsigned max_flits = 8;
    std::vector<Weighted<NodeId>> hotspots;
    double locality = 0;
    std::vector<std::vector<NodeId>> clusters;
    Cycle reset = 1000;
    Cycle cycles = 10'000;
    Cycle warmup = 1000;
    std::uint64_t volume = 0;
    bool detailed = false;
    bool buffer_stats = false;
    bool monitor = false;
    bool verbose = false;

    [[nodiscard]] bool reads_file() const {
        return traffic == Traffic::table || traffic == Traffic::hardcoded;
    }
};

Settings bench_settings(BenchSpec& spec);

}  // namespace weft::noxim
