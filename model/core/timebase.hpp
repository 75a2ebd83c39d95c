#pragma once

#include <cstdint>

#include <weft/core/types.hpp>

namespace weft {

/// Time in any fixed unit: in a simulation, SystemC's resolution.
using Ticks = std::uint64_t;

/// The edges of a clock. Cycle n starts at `offset` + n * `period`.
struct Timebase {
    Ticks period = 1;
    Ticks offset = 0;

    [[nodiscard]] Ticks time_of(Cycle cycle) const { return offset + cycle * period; }

    /// The first cycle that starts at `time` or later.
    [[nodiscard]] Cycle cycle_from(Ticks time) const {
        return time <= offset ? 0 : (time - offset - 1) / period + 1;
    }

    bool operator==(const Timebase& other) const { return period == other.period && offset == other.offset; }
};

}  // namespace weft
