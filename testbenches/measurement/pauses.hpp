#pragma once

#include <algorithm>
#include <bit>

#include <weft/core/types.hpp>

namespace weft {

inline constexpr Cycle pauses_per_doubling = 64;

/// The first cycle after `now` at which a run must tell its listener where it stands. However long it turns
/// out to be, it has then paused at the ends of `pauses_per_doubling` equal windows that cover it.
inline Cycle next_pause(Cycle now) {
    const Cycle step = std::bit_floor(std::max<Cycle>(2 * (now / pauses_per_doubling), 1));
    return (now / step + 1) * step;
}

}  // namespace weft
