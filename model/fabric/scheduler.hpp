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

/// A module's clocked process.
class Clocked {
public:
    virtual ~Clocked() = default;

    /// One clock edge. Returns whether there is work for the next. A tick without work must change nothing.
    virtual bool tick(Cycle now) = 0;
};

/// A clock domain's books: flits and credits under way, alarms, and the modules that have work.
class Scheduler {
public:
    using ModuleId = std::uint32_t;

    /// Nothing may be posted more than `horizon` cycles ahead.
    explicit Scheduler(unsigned horizon)
        : wheel_(std::bit_ceil(horizon + 1)), wheel_mask_{wheel_.size() - 1} {}

    ModuleId add(Clocked& module);

    [[nodiscard]] Cycle now() const { return now_; }

    /// Puts a flit into the lane `flit.vc` of a module's buffers, `delay` cycles from now, and wakes it.
    void post_flit(InputBuffers& buffers, ModuleId owner, Flit flit, unsigned delay) {
        slot(now_ + delay).flits.push_back({&buffers, flit, owner});
    }

    /// Credits wake nobody: a module that waits for one holds a flit, and so is awake.
    void post_credit(Credits& counter, unsigned delay) { slot(now_ + delay).credits.push_back(&counter); }

    void wake_at(ModuleId module, Cycle cycle) { alarms_.emplace(cycle, module); }

    /// Says that a module changes state up to `cycle` even if nothing is under way.
    void keep_clock_until(Cycle cycle) { busy_until_ = std::max(busy_until_, cycle); }

    /// Starts a cycle: delivers what is due and wakes its receivers.
    void begin(Cycle cycle);

    /// Ticks the modules that are awake.
    void tick_awake();

    /// Whether nothing can change before the next alarm. Modules that are still awake then are blocked.
    bool at_rest();

    /// The next cycle in which anything can change, or `never`.
    Cycle next_cycle();

private:
    struct Arrival {
        InputBuffers* buffers;
        Flit flit;
        ModuleId owner;
    };

    struct Slot {
        std::vector<Arrival> flits;
        std::vector<Credits*> credits;
    };

    using Alarm = std::pair<Cycle, ModuleId>;

    Slot& slot(Cycle cycle) { return wheel_[cycle & wheel_mask_]; }
    void wake(ModuleId module) { awake_[module / mask_bits] |= bit(module); }

    std::vector<Slot> wheel_;
    Cycle wheel_mask_;
    Cycle now_ = 0;
    Cycle busy_until_ = 0;
    std::vector<Mask> awake_;
    std::vector<Clocked*> modules_;
    std::priority_queue<Alarm, std::vector<Alarm>, std::greater<>> alarms_;
};

}  // namespace weft
