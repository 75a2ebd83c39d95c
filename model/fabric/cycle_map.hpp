#pragma once

#include <weft/core/timebase.hpp>

namespace weft {

/// Converts between the cycles of an interface's own clock and the network's, which packets carry.
class CycleMap {
public:
    CycleMap(Timebase local, Timebase network) : local_{local}, network_{network}, same_{local == network} {}

    /// The first local cycle that starts with a network cycle or later.
    [[nodiscard]] Cycle local_from(Cycle cycle) const {
        return same_ || cycle == never ? cycle : local_.cycle_from(network_.time_of(cycle));
    }

    /// The first network cycle that starts with a local cycle or later.
    [[nodiscard]] Cycle network_from(Cycle cycle) const {
        return same_ ? cycle : network_.cycle_from(local_.time_of(cycle));
    }

private:
    Timebase local_;
    Timebase network_;
    bool same_;
};

}  // namespace weft
