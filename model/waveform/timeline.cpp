#include <weft/waveform/timeline.hpp>

#include <algorithm>

namespace weft {

Timeline::Moment& Timeline::find(Ticks time) {
    auto place = moments_.lower_bound(time);
    if (place != moments_.end() && place->first == time) return place->second;
    if (spare_.empty()) {
        place = moments_.try_emplace(place, time);
    } else {
        spare_.back().key() = time;
        place = moments_.insert(place, std::move(spare_.back()));
        spare_.pop_back();
    }
    place->second.time = time;
    return place->second;
}

void Timeline::retire_first() {
    Moment& moment = spare_.emplace_back(moments_.extract(moments_.begin())).mapped();
    moment.time = never;
    for (Batch* batch : {&moment.flits, &moment.credits}) {
        batch->begins.clear();
        batch->ends.clear();
    }
}

void Timeline::catch_up(Ticks now) {
    for (; !moments_.empty() && moments_.begin()->first < now; retire_first()) {
        for (const auto which : {&Moment::flits, &Moment::credits}) {
            const Batch& past = moments_.begin()->second.*which;
            Batch& present = find(now).*which;
            std::ranges::copy_if(past.begins, std::back_inserter(present.begins),
                                 [now](const Pulse& pulse) { return pulse.end > now; });
            present.ends.insert(present.ends.end(), past.ends.begin(), past.ends.end());
        }
    }
}

void Timeline::prepare(Batch Moment::*which, Ticks now, Mask* woken) {
    Batch& batch = moments_.begin()->second.*which;
    Ticks* const until = until_.data();
    Ticks last_time = now;
    std::vector<Slot>* ends = &batch.ends;
    for (const Pulse& pulse : batch.begins) {
        if (pulse.end != last_time) [[unlikely]] {
            last_time = pulse.end;
            ends = &(find(last_time).*which).ends;
        }
        until[pulse.slot] = last_time;
        woken[pulse.wakes / mask_bits] |= bit(pulse.wakes);
        ends->push_back(pulse.slot);
    }
    // Most pulses are followed by another, but nothing predicts which.
    auto kept = batch.ends.begin();
    for (const Slot slot : batch.ends) {
        *kept = slot;
        kept += until[slot] <= now ? 1 : 0;
    }
    batch.ends.erase(kept, batch.ends.end());
}

void Timeline::show(const Moment& moment, SignalValues& values) {
    const auto count = [](const Batch& batch) { return batch.begins.size() + batch.ends.size(); };
    SignalValues::Pen pen = values.open(count(moment.flits) * flit_slots + count(moment.credits));
    for (const Pulse& pulse : moment.flits.begins) {
        const std::size_t first = pulse.slot;
        const std::uint64_t value = pulse.value;
        pen.set(first + valid, 1);
        pen.set(first + kind, value & 0xffU);
        pen.set(first + vc, value >> 8U & 0xffU);
    }
    // Apart from the rest, so that a writer meets the long values all together.
    for (const Pulse& pulse : moment.flits.begins) pen.set(pulse.slot + packet, pulse.value >> 16U);
    for (const std::size_t first : moment.flits.ends) {
        for (const FlitSlot each : {valid, kind, packet, vc}) pen.set(first + each, 0);
    }
    for (const Pulse& pulse : moment.credits.begins) pen.set(pulse.slot, pulse.value);
    for (const Slot slot : moment.credits.ends) pen.set(slot, 0);
    values.close(pen);
}

Ticks Timeline::run(Ticks now, SignalValues& values, std::vector<Mask>& woken) {
    catch_up(now);
    if (!moments_.empty() && moments_.begin()->first == now) {
        until_.resize(values.size());
        prepare(&Moment::flits, now, woken.data());
        prepare(&Moment::credits, now, woken.data());
        show(moments_.begin()->second, values);
        retire_first();
    }
    return moments_.empty() ? never : moments_.begin()->first;
}

}  // namespace weft
