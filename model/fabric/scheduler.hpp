#pragma once

#include <algorithm>

#include <vector>

#include <weft/core/agenda.hpp>
#include <weft/fabric/wheel.hpp>

namespace weft {

using ProcessId = std::uint32_t;

template <class Process>
inline constexpr bool ticks_in_batches = requires {
    &Process::tick_each;
};

/// A clock domain's books: flits and credits under way, alarms, and the clocked processes that have work.
///
/// A clocked process is an object with a member `bool tick(Cycle now)`, which returns whether it has work
/// for the next edge. A tick without work must change nothing.
/// A class may instead tick many of its objects in one call, with a static tick_each() like the one here.
/// It must then touch only its own state and this scheduler, as it is taken to be safe on any thread.
class Scheduler {
public:
    /// Which of the threads on one clock this scheduler serves.
    struct Share {
        unsigned thread;
        unsigned threads;
    };

    enum class Processes { all, concurrent, others };

    /// Nothing may be posted more than `horizon` cycles ahead.
    Scheduler(unsigned horizon, Share share);

    /// Also takes in what another thread on this clock posts with the detour_to() this one.
    void collect_from(Scheduler& sender);
    [[nodiscard]] Cycle detour_to(const Scheduler& receiver) const {
        return wheel_.detour(thread_, receiver.thread_);
    }

    /// Ticks those of up to 64 processes of one type that are awake, and returns those that stay so.
    template <class Process>
    [[gnu::flatten]] static Mask tick_each(void* const* processes, Mask awake, Cycle now) {
        if constexpr (ticks_in_batches<Process>) {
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
        return add(&process, tick_each<Process>, ticks_in_batches<Process>);
    }

    [[nodiscard]] Cycle now() const { return now_; }
    [[nodiscard]] Cycle first_unbegun() const { return first_unbegun_; }

    /// The most cycles ahead that anything may be posted.
    [[nodiscard]] Cycle horizon() const { return wheel_.horizon(); }
    [[nodiscard]] Wheel::Ahead ahead() const { return wheel_.from(now_); }

    void post_flit(const FlitEntrance& entrance, unsigned vc, Flit flit, Cycle cycle) {
        wheel_.from(cycle + entrance.latency).post_flit(entrance.fifos[vc], flit, 0);
    }
    void post_credit(const CreditEntrance& entrance, unsigned vc, Cycle cycle) {
        wheel_.from(cycle + entrance.latency).post_credit(entrance.counters[vc], 0);
    }

    void wake_at(ProcessId process, Cycle cycle) { alarms_.add(std::max(cycle, first_unbegun_), process); }

    /// Says that a process changes state up to `cycle` even if nothing is under way.
    void keep_clock_until(Cycle cycle) { busy_until_ = std::max(busy_until_, cycle); }

    /// Starts a cycle: delivers what is due and wakes its receivers.
    void begin(Cycle cycle);

    /// Ticks the processes that are awake.
    void tick_awake(Processes which);

    /// Whether nothing can change before the next alarm. Processes that are still awake then are blocked.
    bool at_rest();

    /// The next cycle in which anything can change, or `never`.
    Cycle next_cycle();

private:
    using TickEach = Mask (*)(void* const* processes, Mask awake, Cycle now);

    /// Up to 64 processes of one type, so that one loop with their tick inlined serves them all.
    struct Group {
        TickEach tick_each;
        std::vector<void*> processes;
        bool concurrent;
    };

    ProcessId add(void* process, TickEach tick, bool concurrent);

    Wheel wheel_;
    unsigned thread_;
    std::vector<Scheduler*> senders_;
    Cycle now_ = 0;
    Cycle first_unbegun_ = 0;
    Cycle busy_until_ = 0;
    std::vector<Mask> awake_;  ///< By group.
    std::vector<Group> groups_;
    Agenda alarms_;
};

}  // namespace weft
