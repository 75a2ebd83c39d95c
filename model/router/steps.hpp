#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>
#include <vector>

#include <weft/core/ring.hpp>
#include <weft/core/types.hpp>

/// The parts of a router that takes several steps in a cycle of its links.
namespace weft {

class Steps {
public:
    explicit Steps(double per_cycle) : per_thousand_{static_cast<Cycle>(std::lround(per_cycle * thousand))} {}

    [[nodiscard]] bool are_cycles() const { return per_thousand_ == thousand; }
    [[nodiscard]] Cycle first_of(Cycle cycle) const { return cycle * per_thousand_ / thousand; }
    [[nodiscard]] Cycle cycle_of(Cycle step) const { return ((step + 1) * thousand - 1) / per_thousand_; }

private:
    static constexpr Cycle thousand = 1000;

    Cycle per_thousand_;
};

/// A stage that works in rounds. One of a single cycle takes a step, and a longer one counts cycles: it ends
/// with the first step of its last.
class Rounds {
public:
    Rounds(Steps steps, unsigned cycles) : steps_{steps}, cycles_{cycles} {}

    /// The last step of the round that serves work which turns up in `step`.
    Cycle finish(Cycle step) {
        if (cycles_ == 1) return step;
        if (step > start_) {
            start_ = std::max(step, end_ + 1);
            end_ = steps_.first_of(steps_.cycle_of(start_) + cycles_ - 1);
        }
        return end_;
    }

    [[nodiscard]] unsigned cycles() const { return cycles_; }

private:
    Steps steps_;
    unsigned cycles_;
    Cycle start_ = 0;
    Cycle end_ = 0;
};

/// For each link, what waits to cross it, in order of `step`.
template <class Item>
class LinkQueues {
public:
    explicit LinkQueues(unsigned links) : queues_(links), waiting_(links + 1) {}

    void push(unsigned link, const Item& item) {
        waiting_[count_] = link;
        count_ += queues_[link].empty() ? 1 : 0;
        queues_[link].push_back(item);
    }

    /// Calls `send(link, queue)` for each queue whose first item is from before step `end`.
    template <class Send>
    void serve(Cycle end, Send send) {
        for (const unsigned link : std::span{waiting_}.first(std::exchange(count_, 0))) {
            Ring<Item>& queue = queues_[link];
            if (queue.front().step < end) send(link, queue);
            waiting_[count_] = link;
            count_ += queue.empty() ? 0 : 1;
        }
    }

    [[nodiscard]] const Ring<Item>& operator[](unsigned link) const { return queues_[link]; }
    [[nodiscard]] bool empty() const { return count_ == 0; }

private:
    std::vector<Ring<Item>> queues_;
    std::vector<unsigned> waiting_;  ///< The first `count_` are the links with a queue.
    std::size_t count_ = 0;
};

}  // namespace weft
