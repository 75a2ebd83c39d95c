#include <weft/fabric/scheduler.hpp>

namespace weft {

Scheduler::ModuleId Scheduler::add(Clocked& module) {
    modules_.push_back(&module);
    awake_.resize(words_for(modules_.size()));
    return static_cast<ModuleId>(modules_.size() - 1);
}

void Scheduler::begin(Cycle cycle) {
    now_ = cycle;
    Slot& due = slot(cycle);
    for (Credits* counter : due.credits) ++*counter;
    for (const Arrival& arrival : due.flits) {
        arrival.buffers->push(arrival.flit.vc, arrival.flit);
        wake(arrival.owner);
    }
    due.credits.clear();
    due.flits.clear();
    for (; !alarms_.empty() && alarms_.top().first <= cycle; alarms_.pop()) wake(alarms_.top().second);
}

void Scheduler::tick_awake() {
    const Cycle now = now_;
    Clocked* const* modules = modules_.data();
    for (Mask& word : awake_) {
        Mask still_awake = 0;
        for (const unsigned index : BitsOf{word}) {
            still_awake |= static_cast<Mask>(modules[index]->tick(now)) << index;
        }
        word = still_awake;
        modules += mask_bits;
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
    return alarms_.empty() ? never : std::max(alarms_.top().first, now_ + 1);
}

}  // namespace weft
