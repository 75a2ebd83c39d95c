#include <weft/fabric/scheduler.hpp>

namespace weft {

Scheduler::Scheduler(unsigned horizon) : wheel_(std::bit_ceil(horizon + 1)), wheel_mask_{wheel_.size() - 1} {
    for (Cycle cycle = 0; cycle < 2 * wheel_.size(); ++cycle) two_turns_.push_back(&slot(cycle));
}

ProcessId Scheduler::add(void* process, TickEach tick) {
    auto group =
        std::find_if(groups_.rbegin(), groups_.rend(), [&](auto& each) { return each.tick_each == tick; });
    if (group == groups_.rend() || group->processes.size() == mask_bits) {
        groups_.push_back({tick, {}});
        awake_.push_back(0);
        group = groups_.rbegin();
    }
    group->processes.push_back(process);
    return static_cast<ProcessId>((groups_.rend() - group - 1) * mask_bits + group->processes.size() - 1);
}

void Scheduler::begin(Cycle cycle) {
    const auto wake = [awake = awake_.data()](ProcessId process) {
        awake[process / mask_bits] |= bit(process);
    };
    now_ = cycle;
    first_unbegun_ = cycle + 1;
    Slot& due = slot(cycle);
    for (Credits* counter : due.credits) ++*counter;
    for (const Arrival arrival : due.flits) {
        wake(arrival.fifo->reader);
        arrival.fifo->push(arrival.flit);
    }
    due.credits.clear();
    due.flits.clear();
    alarms_.run(cycle, wake);
}

void Scheduler::tick_awake() {
    const Group* group = groups_.data();
    for (Mask& awake : awake_) {
        if (awake != 0) awake = group->tick_each(group->processes.data(), awake, now_);
        ++group;
    }
}

bool Scheduler::at_rest() {
    for (Cycle cycle = now_ + wheel_mask_; cycle > now_ && busy_until_ <= now_; --cycle) {
        if (!slot(cycle).flits.empty() || !slot(cycle).credits.empty()) busy_until_ = cycle;
    }
    return busy_until_ <= now_;
}

Cycle Scheduler::next_cycle() {
    if (!at_rest()) return now_ + 1;
    return alarms_.next();
}

}  // namespace weft
