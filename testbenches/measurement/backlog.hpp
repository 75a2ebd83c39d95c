#pragma once

#include <algorithm>
#include <vector>

#include <weft/core/types.hpp>

namespace weft {

/// The age of the oldest undelivered packet over time. It levels off in a stable network, and grows in
/// proportion to time if even one source is offered more than the network takes from it.
class Backlog {
public:
    /// `scale` is the time over which the network and its traffic fluctuate when there is no congestion.
    explicit Backlog(Cycle scale) : scale_{scale} {}

    void record(Cycle now, Cycle oldest_packet) {
        samples_.push_back({now, now - std::min(now, oldest_packet)});
    }

    /// Whether it is too early to tell: the backlog is large for the time that has passed, and has grown.
    [[nodiscard]] bool may_diverge() const {
        const Cycle large = std::clamp(samples_.back().time / 8, 2 * scale_, 8 * scale_);
        return age_at(4) > large && 4 * age_at(4) > 5 * age_at(2);
    }

    /// A queue that is only just stable grows at most as the square root of time, 1.41-fold in a doubling.
    [[nodiscard]] bool diverges() const {
        return age_at(2) > 8 * scale_ && 2 * age_at(4) > 3 * age_at(2) && age_at(1) < age_at(2) &&
               age_at(2) < age_at(3) && age_at(3) < age_at(4);
    }

private:
    struct Sample {
        Cycle time;
        Cycle age;
    };

    /// The age after so many quarters of the run.
    [[nodiscard]] Cycle age_at(unsigned quarters) const {
        return std::ranges::lower_bound(samples_, samples_.back().time * quarters / 4, {}, &Sample::time)
            ->age;
    }

    Cycle scale_;
    std::vector<Sample> samples_{{0, 0}};
};

}  // namespace weft
