#pragma once

#include <algorithm>
#include <bit>

#include <weft/config/flow_spec.hpp>
#include <weft/core/bits.hpp>
#include <weft/core/types.hpp>

namespace weft {

/// Spaces a source's flits out while it was blocked in too many of the last 64 cycles.
class Throttle {
public:
    explicit Throttle(const ThrottleSpec& spec)
        : gap_{static_cast<Cycle>(parts / spec.rate)},
          most_blocked_{static_cast<int>(spec.threshold * mask_bits)} {}

    [[nodiscard]] bool allows(Cycle now) const { return now >= next_ / parts; }

    /// The source has a flit and no room for it, from now until it sends.
    void blocked(Cycle now) { blocked_since_ = std::min(blocked_since_, now); }

    void sent(Cycle now) {
        history_ = now - last_ < mask_bits ? history_ << (now - last_) : 0;
        if (blocked_since_ < now) history_ |= bit_range(0, std::min<Cycle>(now - blocked_since_, mask_bits));
        blocked_since_ = never;
        last_ = now;
        if (std::popcount(history_) > most_blocked_) next_ = std::max(next_, now * parts) + gap_;
    }

    /// A cycle spent on a flit that was dropped counts as blocked.
    void sent_again(Cycle now) {
        sent(now);
        history_ |= 1U;
    }

private:
    static constexpr Cycle parts = 1024;  // of a cycle, in gap_ and next_

    Cycle gap_;
    int most_blocked_;
    Mask history_ = 0;  ///< A bit for each blocked cycle before last_.
    Cycle last_ = 0;
    Cycle blocked_since_ = never;
    Cycle next_ = 0;
};

}  // namespace weft
