#include <weft/fabric/scheduler.hpp>

namespace weft {

Scheduler::Scheduler(unsigned horizon, Share share)
    : wheel_{horizon, share.threads}, thread_{share.thread}, senders_{this} {}

void Scheduler::collect_from(Scheduler& sender) {
    senders_.push_back(&sender);
}

ProcessId Scheduler::add(void* process, TickEach tick, bool concurrent) {
    auto group =
        std::find_if(groups_.rbegin(), groups_.rend(), [&](auto& each) { return each.tick_each == tick; });
    if (group == groups_.rend() || group->processes.size() == mask_bits) {
        groups_.push_back({tick, {}, concurrent});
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
    for (Scheduler* sender : senders_) sender->wheel_.deliver(cycle + sender->detour_to(*this), wake);
    alarms_.run(cycle, wake);
}

void Scheduler::tick_awake(Processes which) {
    const Group* group = groups_.data();
    for (Mask& awake : awake_) {
        if (awake != 0 &&
            (which == Processes::all || group->concurrent == (which == Processes::concurrent))) {
            awake = group->tick_each(group->processes.data(), awake, now_);
        }
        ++group;
    }
}

bool Scheduler::at_rest() {
    if (busy_until_ <= now_) busy_until_ = wheel_.last_arrival(now_);
    return busy_until_ <= now_;
}

Cycle Scheduler::next_cycle() {
    return at_rest() ? alarms_.next() : now_ + 1;
}

}  // namespace weft
