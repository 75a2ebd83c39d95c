#pragma once

#include <vector>

#include <weft/router/entrances.hpp>

namespace weft {

/// The flits and credits that are under way, by the cycle in which they arrive.
///
/// Where threads share a network, each posts to a wheel of its own. What is meant for another thread goes a
/// detour() further ahead than anything else can, and that thread collects it from there.
class Wheel {
    struct Slot;

public:
    /// The cycles from a given one on, by their distance.
    class Ahead {
    public:
        explicit Ahead(Slot* const* slots) : slots_{slots} {}

        void post_flit(FlitFifo& fifo, Flit flit, Cycle delay) const {
            slots_[delay]->flits.push({&fifo, flit});
        }
        void post_credit(Credits& counter, Cycle delay) const { slots_[delay]->credits.push(&counter); }

    private:
        Slot* const* slots_;
    };

    /// Nothing may arrive more than `horizon` cycles ahead.
    Wheel(unsigned horizon, unsigned threads)
        : span_{span_for(horizon)}, slots_(span_ * std::bit_ceil(threads)), mask_{slots_.size() - 1} {
        for (Cycle cycle = 0; cycle < 2 * slots_.size(); ++cycle)
            two_turns_.push_back(&slots_[cycle & mask_]);
    }
    Wheel(const Wheel&) = delete;
    Wheel& operator=(const Wheel&) = delete;

    /// The most threads with which a delay and its detour fit in a WayOut.
    static unsigned most_threads(unsigned horizon) { return (1U << 16U) / span_for(horizon); }

    /// The cycles to add to whatever thread `from` posts for thread `to`.
    [[nodiscard]] Cycle detour(unsigned from, unsigned to) const {
        return (Cycle{to} - from) * span_ & mask_;
    }

    [[nodiscard]] Cycle horizon() const { return span_ - 1; }
    [[nodiscard]] Ahead from(Cycle cycle) const { return Ahead{&two_turns_[cycle & mask_]}; }

    /// Puts a cycle's flits into their FIFOs, and calls `wake` with each one's reader. Credits wake nobody: a
    /// process that waits for one holds a flit, and so is awake.
    template <class Wake>
    void deliver(Cycle cycle, Wake wake) {
        Slot& due = slots_[cycle & mask_];
        for (Credits* counter : due.credits) ++*counter;
        for (const Arrival arrival : due.flits) {
            wake(arrival.fifo->reader);
            arrival.fifo->push(arrival.flit);
        }
        due.credits.clear();
        due.flits.clear();
    }

    /// The last cycle in which anything arrives, or else `now`.
    [[nodiscard]] Cycle last_arrival(Cycle now) const {
        for (Cycle delay = span_ - 1; delay > 0; --delay) {
            for (Cycle ahead = delay; ahead <= mask_; ahead += span_) {
                const Slot& slot = slots_[(now + ahead) & mask_];
                if (!slot.flits.empty() || !slot.credits.empty()) return now + delay;
            }
        }
        return now;
    }

private:
    struct Arrival {
        FlitFifo* fifo;
        Flit flit;
    };

    /// A vector whose growth stays out of the routers' inner loop.
    template <class Item>
    class List {
    public:
        void push(Item item) {
            if (end_ == limit_) [[unlikely]]
                grow();
            *end_++ = item;
        }
        void clear() { end_ = items_.data(); }
        [[nodiscard]] bool empty() const { return end_ == items_.data(); }
        [[nodiscard]] const Item* begin() const { return items_.data(); }
        [[nodiscard]] const Item* end() const { return end_; }

    private:
        [[gnu::noinline, gnu::cold]] void grow() {
            const std::size_t size = items_.size();
            items_.resize(2 * size + 4);
            end_ = items_.data() + size;
            limit_ = items_.data() + items_.size();
        }

        Item* end_ = nullptr;
        Item* limit_ = nullptr;
        std::vector<Item> items_;
    };

    /// Neighbours may belong to different threads.
    struct alignas(cache_line) Slot {
        List<Arrival> flits;
        List<Credits*> credits;
    };

    static unsigned span_for(unsigned horizon) { return std::bit_ceil(horizon + 1); }

    Cycle span_;
    std::vector<Slot> slots_;
    Cycle mask_;
    std::vector<Slot*> two_turns_;  ///< The slots twice over, so that looking ahead needs no wrapping.
};

}  // namespace weft
