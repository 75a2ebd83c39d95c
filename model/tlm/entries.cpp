#include <weft/tlm/entries.hpp>

#include <weft/fabric/process.hpp>

namespace weft {

using sc_core::sc_time;
using sc_core::SC_ZERO_TIME;

void BlockingEntry::Call::progressed() {
    if (done()) wake.notify();
}

void BlockingEntry::Call::lend_manager() {
    manages = true;
    payload->set_mm(this);
    payload->acquire();
}

void BlockingEntry::Call::free(Payload* lent) {
    manages = false;
    lent->reset();
    lent->set_mm(nullptr);
    wake.notify();
}

void BlockingEntry::transport_irregular(Payload& payload, sc_time& delay) {
    if (requester_.must_wait_for(payload.get_address())) return wait_for_network(payload, delay);
    if (!requester_.needs_splitting(payload)) return requester_.refuse(payload, delay);

    // The parts all start together, and their reservations set them one behind the other.
    const Ticks start = interconnect_.now() + delay.value();
    Ticks end = start;
    tlm::tlm_response_status status = tlm::TLM_OK_RESPONSE;
    for (Splitter rest{payload, span_of(payload)}; !rest.done();) {
        Payload& part = requester_.cut(payload, rest);
        delay = interconnect_.until(start);
        transport(part, delay);
        end = std::max<Ticks>(end, interconnect_.now() + delay.value());
        PartPool::merge(part, payload, status);
    }
    payload.set_response_status(status);
    delay = interconnect_.until(end);
}

void BlockingEntry::wait_for_network(Payload& payload, sc_time& delay) {
    if (delay != SC_ZERO_TIME) sc_core::wait(std::exchange(delay, SC_ZERO_TIME));
    Call& call = calls_.take();
    call.payload = &payload;
    call.start = interconnect_.now();
    call.is_blocking = true;
    if (requester_.start(call)) {
        sc_core::wait(call.wake);
    } else {
        sc_core::wait(interconnect_.network().period());
    }
    if (call.manages) payload.release();
    if (call.manages) sc_core::wait(call.wake);
    requester_.show_response(call);
    calls_.give_back(call);
}

NonBlockingEntry::NonBlockingEntry(const Interconnect& interconnect, Requester& requester, std::string name,
                                   const InitiatorOptions& options)
    : interconnect_{interconnect},
      requester_{requester},
      name_{std::move(name)},
      id_of_{options.id_of},
      vacancies_{options.outstanding} {
    spawn_method("serve_request", wake_request_, [this] { serve_request(); });
    spawn_method("serve_responses", wake_responses_, [this] { serve_responses(); });
}

tlm::tlm_sync_enum NonBlockingEntry::forward(Payload& payload, const tlm::tlm_phase& phase,
                                             const sc_time& delay) {
    if (phase == tlm::BEGIN_REQ) begin_request(payload, delay);
    if (phase != tlm::END_RESP) return tlm::TLM_ACCEPTED;
    if (response_ != nullptr && response_->payload == &payload) {
        end_response(delay);
        wake_responses_.notify(delay);
    } else {
        report_violation(name_, "END_RESP for no open response");
    }
    return tlm::TLM_COMPLETED;
}

void NonBlockingEntry::begin_request(Payload& payload, const sc_time& delay) {
    if (request_ != nullptr) return report_violation(name_, "BEGIN_REQ before the last request's END_REQ");
    if (payload.has_mm()) payload.acquire();
    request_ = &slots_.take();
    request_->entry = this;
    request_->payload = &payload;
    request_->start = request_due_ = interconnect_.now() + delay.value();
    wake_request_.notify(delay);
}

void NonBlockingEntry::serve_request() {
    if (request_ == nullptr) return;
    Slot& slot = *request_;
    if (slot.awaited == 0 && interconnect_.now() >= request_due_) {
        if (vacancies_ == 0) return;
        --vacancies_;
        take_turn(slot);
        // Refusing an address takes a cycle, or an initiator that polls it would stop the clock.
        if (!requester_.start(slot)) request_due_ = interconnect_.now() + interconnect_.time_of(1);
    }
    if (interconnect_.now() < request_due_) return wake_request_.notify(interconnect_.until(request_due_));
    if (!slot.all_sent()) return;

    request_ = nullptr;
    tlm::tlm_phase phase = tlm::END_REQ;
    sc_time delay;
    (*backward_)->nb_transport_bw(*slot.payload, phase, delay);
    if (slot.done()) release_in_order(slot);
}

void NonBlockingEntry::take_turn(Slot& slot) {
    slot.awaited = 1;
    slot.next_of_id = nullptr;
    if (!id_of_) return;
    slot.id = id_of_(*slot.payload);
    if (Slot* earlier = std::exchange(newest_of_id_[slot.id], &slot)) {
        earlier->next_of_id = &slot;
        ++slot.awaited;
    }
}

void NonBlockingEntry::progressed(Slot& slot) {
    if (&slot == request_) {
        wake_request_.notify(SC_ZERO_TIME);
    } else if (slot.done()) {
        release_in_order(slot);
    }
}

void NonBlockingEntry::release_in_order(Slot& first) {
    for (Slot* slot = &first; slot != nullptr && --slot->awaited == 0; slot = slot->next_of_id) {
        if (id_of_ && slot->next_of_id == nullptr) newest_of_id_.erase(slot->id);
        responses_.push_back(slot);
        wake_responses_.notify(SC_ZERO_TIME);
    }
}

void NonBlockingEntry::serve_responses() {
    while (response_ == nullptr) {
        if (interconnect_.now() < response_due_)
            return wake_responses_.notify(interconnect_.until(response_due_));
        if (std::exchange(response_ending_, false)) {
            ++vacancies_;
            if (request_ != nullptr) wake_request_.notify(SC_ZERO_TIME);
        }
        if (responses_.empty()) return;

        response_ = responses_.front();
        responses_.pop_front();
        requester_.show_response(*response_);
        tlm::tlm_phase phase = tlm::BEGIN_RESP;
        sc_time delay;
        const tlm::tlm_sync_enum answer = (*backward_)->nb_transport_bw(*response_->payload, phase, delay);
        const bool ended =
            answer == tlm::TLM_COMPLETED || (answer == tlm::TLM_UPDATED && phase == tlm::END_RESP);
        if (ended && response_ != nullptr) end_response(delay);
    }
}

void NonBlockingEntry::end_response(const sc_time& delay) {
    Payload& payload = *response_->payload;
    slots_.give_back(*std::exchange(response_, nullptr));
    response_ending_ = true;
    response_due_ = interconnect_.now() + delay.value();
    if (payload.has_mm()) payload.release();
}

}  // namespace weft
