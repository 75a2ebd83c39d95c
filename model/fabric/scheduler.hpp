#pragma once

#include <algorithm>

#include <vector>

#include <weft/core/agenda.hpp>
#include <weft/router/entrances.hpp>

namespace weft {

using ProcessId = std::uint32_t;

/// A clock domain's books: flits and credits under way, alarms, and the clocked processes that have work.
///
/// A clocked process is an object with a member `bool tick(Cycle now)`, which returns whether it has work
/// for the next edge. A tick without work must change nothing.
/// A class may instead tick many of its objects in one call, with a static tick_each() like the one here.
class Scheduler {
    struct Slot;

public:
    /// The cycles from the present one on, by their distance.
    class Ahead {
    public:
        explicit Ahead(Slot* const* slots) : slots_{slots} {}

        /// Puts a flit into a FIFO at the start of a later cycle, and wakes its reader.
        void post_flit(FlitFifo& fifo, Flit flit, Cycle delay) const {
            slots_[delay]->flits.push({&fifo, flit});
        }

        /// Credits wake nobody: a process that waits for one holds a flit, and so is awake.
        void post_credit(Credits& counter, Cycle delay) const { slots_[delay]->credits.push(&counter); }

    private:
        Slot* const* slots_;
    };

    /// Nothing may be posted more than `horizon` cycles ahead.
    explicit Scheduler(unsigned horizon);

    /// Ticks those of up to 64 processes of one type that are awake, and returns those that stay so.
    template <class Process>
    [[gnu::flatten]] static Mask tick_each(void* const* processes, Mask awake, Cycle now) {
        if constexpr (requires { &Process::tick_each; }) {
            return Process::tick_each(processes, awake, now);
        } else {
            Mask still_awake = 0;
            for (; awake != 0; awake &= awake - 1) {
                still_awake |=
                    all_if(static_cast<Process*>(processes[lowest(awake)])->tick(now)) & awake & -awake;
            }
            return still_awake;
        }
    }

    template <class Process>
    ProcessId add(Process& process) {
        return add(&process, tick_each<Process>);
    }

    [[nodiscard]] Cycle now() const { return now_; }

    [[nodiscard]] Ahead ahead() const { return from(now_); }

    void post_flit(const FlitEntrance& entrance, unsigned vc, Flit flit, Cycle cycle) {
        from(cycle + entrance.latency).post_flit(entrance.fifos[vc], flit, 0);
    }
    void post_credit(const CreditEntrance& entrance, unsigned vc, Cycle cycle) {
        from(cycle + entrance.latency).post_credit(entrance.counters[vc], 0);
    }

    void wake_at(ProcessId process, Cycle cycle) { alarms_.add(std::max(cycle, first_unbegun_), process); }

    /// Says that a process changes state up to `cycle` even if nothing is under way.
    void keep_clock_until(Cycle cycle) { busy_until_ = std::max(busy_until_, cycle); }

    /// Starts a cycle: delivers what is due and wakes its receivers.
    void begin(Cycle cycle);

    /// Ticks the processes that are awake.
    void tick_awake();

    /// Whether nothing can change before the next alarm. Processes that are still awake then are blocked.
    bool at_rest();

    /// The next cycle in which anything can change, or `never`.
    Cycle next_cycle();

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

    struct Slot {
        List<Arrival> flits;
        List<Credits*> credits;
    };

    using TickEach = Mask (*)(void* const* processes, Mask awake, Cycle now);

    /// Up to 64 processes of one type, so that one loop with their tick inlined serves them all.
    struct Group {
        TickEach tick_each;
        std::vector<void*> processes;
    };

    ProcessId add(void* process, TickEach tick);
    Slot& slot(Cycle cycle) { return wheel_[cycle & wheel_mask_]; }
    [[nodiscard]] Ahead from(Cycle cycle) const { return Ahead{&two_turns_[cycle & wheel_mask_]}; }

    std::vector<Slot> wheel_;
    std::vector<Slot*> two_turns_;  ///< The wheel twice over, so that looking ahead needs no wrapping.
    Cycle wheel_mask_;
    Cycle now_ = 0;
    Cycle first_unbegun_ = 0;
    Cycle busy_until_ = 0;
    std::vector<Mask> awake_;  ///< By group.
    std::vector<Group> groups_;
    Agenda alarms_;
};

}  // namespace weft
