#pragma once

#include <algorithm>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

#include <weft/core/types.hpp>
#include <weft/router/input_buffers.hpp>
#include <weft/router/output_vcs.hpp>

namespace weft {

using ProcessId = std::uint32_t;

/// A clock domain's books: flits and credits under way, alarms, and the clocked processes that have work.
///
/// A clocked process is an object with a member `bool tick(Cycle now)`, which returns whether it has work
/// for the next edge. A tick without work must change nothing.
class Scheduler {
public:
    /// Nothing may be posted more than `horizon` cycles ahead.
    explicit Scheduler(unsigned horizon)
        : wheel_(std::bit_ceil(horizon + 1)), wheel_mask_{wheel_.size() - 1} {}

    template <class Process>
    ProcessId add(Process& process) {
        return add(&process, tick_each<Process>);
    }

    [[nodiscard]] Cycle now() const { return now_; }

    /// Puts a flit into a FIFO at the start of a later cycle, and wakes its reader.
    void post_flit(FlitFifo& fifo, Flit flit, Cycle cycle) { slot(cycle).flits.push({&fifo, flit}); }

    /// Credits wake nobody: a process that waits for one holds a flit, and so is awake.
    void post_credit(Credits& counter, Cycle cycle) { slot(cycle).credits.push(&counter); }

    void wake_at(ProcessId process, Cycle cycle) { alarms_.emplace(cycle, process); }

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

    struct alignas(128) Slot {
        List<Arrival> flits;
        List<Credits*> credits;
    };

    using TickEach = Mask (*)(void* const* processes, Mask awake, Cycle now);
    using Alarm = std::pair<Cycle, ProcessId>;

    /// Up to 64 processes of one type, so that one loop with their tick inlined serves them all.
    struct Group {
        TickEach tick_each;
        std::vector<void*> processes;
    };

    template <class Process>
    [[gnu::flatten]] static Mask tick_each(void* const* processes, Mask awake, Cycle now) {
        Mask still_awake = 0;
        for (const unsigned index : BitsOf{awake}) {
            still_awake |= static_cast<Mask>(static_cast<Process*>(processes[index])->tick(now)) << index;
        }
        return still_awake;
    }

    ProcessId add(void* process, TickEach tick);
    Slot& slot(Cycle cycle) { return wheel_[cycle & wheel_mask_]; }

    std::vector<Slot> wheel_;
    Cycle wheel_mask_;
    Cycle now_ = 0;
    Cycle busy_until_ = 0;
    std::vector<Mask> awake_;  ///< By group.
    std::vector<Group> groups_;
    std::priority_queue<Alarm, std::vector<Alarm>, std::greater<>> alarms_;
};

}  // namespace weft
