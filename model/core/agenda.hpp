#pragma once

#include <algorithm>
#include <array>
#include <queue>
#include <utility>
#include <vector>

#include <weft/core/bits.hpp>
#include <weft/core/types.hpp>

namespace weft {

/// Small numbered jobs by the cycle in which they are due: a timing wheel, and a heap for the far future.
class Agenda {
public:
    using Job = std::uint32_t;

    /// `cycle` is no earlier than the one that was run last.
    void add(Cycle cycle, Job job) {
        if (cycle - now_ < turn) [[likely]] {
            const unsigned spoke = cycle % turn;
            wheel_[spoke].push_back(job);
            occupied_[spoke / mask_bits] |= bit(spoke);
            ++near_;
        } else {
            far_.emplace(cycle, job);
        }
    }

    /// The first cycle with a job, or `never`.
    [[nodiscard]] Cycle next() const {
        const Cycle far = far_.empty() ? never : far_.top().first;
        if (near_ == 0) return far;
        for (Cycle cycle = now_;; cycle = (cycle | (mask_bits - 1)) + 1) {
            const Mask ahead = occupied_[cycle % turn / mask_bits] >> cycle % mask_bits;
            if (ahead != 0) return std::min(far, cycle + lowest(ahead));
        }
    }

    /// Does the jobs of `cycle`, which is no later than next(). They may add jobs for later cycles.
    template <class Work>
    void run(Cycle cycle, Work work) {
        now_ = cycle;
        for (; !far_.empty() && far_.top().first == cycle; far_.pop()) add(cycle, far_.top().second);
        const unsigned spoke = cycle % turn;
        if ((occupied_[spoke / mask_bits] & bit(spoke)) == 0) return;
        for (const Job job : wheel_[spoke]) work(job);
        near_ -= wheel_[spoke].size();
        wheel_[spoke].clear();
        occupied_[spoke / mask_bits] &= ~bit(spoke);
    }

private:
    static constexpr unsigned turn = 2048;
    using Entry = std::pair<Cycle, Job>;

    Cycle now_ = 0;
    std::size_t near_ = 0;
    std::array<Mask, turn / mask_bits> occupied_{};
    std::array<std::vector<Job>, turn> wheel_;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> far_;
};

}  // namespace weft
