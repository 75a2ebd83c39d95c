#include <weft/tlm/exits.hpp>

#include <weft/fabric/process.hpp>
#include <weft/tlm/target_port.hpp>

namespace weft {
namespace {

using sc_core::sc_time;

bool must_keep_order(const Piece& piece) {
    const Transaction& whole = *piece.whole;
    return !whole.is_blocking || (whole.is_split && whole.rest.streams());
}

}  // namespace

NonBlockingExit::NonBlockingExit(const Interconnect& interconnect, TargetPort& port)
    : interconnect_{interconnect}, port_{port} {
    spawn_method("send_requests", wake_, [this] { advance(); });
    spawn_method("end_response", response_due_, [this] { end_response(); });
}

void NonBlockingExit::push(Piece& piece) {
    waiting_.push_back(&piece);
    if (request_ == nullptr) wake_.notify(interconnect_.until(free_from_));
}

void NonBlockingExit::advance() {
    while (request_ == nullptr && !waiting_.empty() && interconnect_.now() >= free_from_) {
        Piece& piece = *waiting_.front();
        waiting_.pop_front();
        begin_request(piece);
    }
    if (request_ == nullptr && !waiting_.empty()) wake_.notify(interconnect_.until(free_from_));
}

void NonBlockingExit::begin_request(Piece& piece) {
    Payload& payload = *piece.payload;
    if (!payload.has_mm()) piece.whole->lend_manager();
    request_ = &payload;
    open_.push_back(&piece);
    port_.begin(piece);
    tlm::tlm_phase phase = tlm::BEGIN_REQ;
    sc_time delay;
    const auto answer = port_.call(payload, phase, delay);
    if (!answer) {
        request_ = nullptr;
        open_.pop_back();
        port_.dispatch(piece);
    } else if (answer == tlm::TLM_COMPLETED) {
        if (take_response(payload, delay) != nullptr) port_.finish(piece, delay);
    } else if (answer == tlm::TLM_UPDATED && phase == tlm::END_REQ) {
        end_request(payload, delay);
    } else if (answer == tlm::TLM_UPDATED && phase == tlm::BEGIN_RESP) {
        begin_response(payload, delay);
    }
}

tlm::tlm_sync_enum NonBlockingExit::backward(Payload& payload, const tlm::tlm_phase& phase,
                                             const sc_time& delay) {
    if (phase == tlm::END_REQ) end_request(payload, delay);
    if (phase == tlm::BEGIN_RESP) begin_response(payload, delay);
    return tlm::TLM_ACCEPTED;
}

void NonBlockingExit::end_request(const Payload& payload, const sc_time& delay) {
    if (&payload != request_) return;
    request_ = nullptr;
    free_from_ = interconnect_.now() + delay.value();
    if (!waiting_.empty()) wake_.notify(delay);
}

Piece* NonBlockingExit::take_response(const Payload& payload, const sc_time& delay) {
    const auto found = std::ranges::find(open_, &payload, &Piece::payload);
    if (found == open_.end()) {
        report_violation(port_.name(), "a response to no open request");
        return nullptr;
    }
    Piece* piece = *found;
    open_.erase(found);
    end_request(payload, delay);
    return piece;
}

void NonBlockingExit::begin_response(const Payload& payload, const sc_time& delay) {
    if (response_ != nullptr)
        return report_violation(port_.name(), "BEGIN_RESP before the last one's END_RESP");
    response_ = take_response(payload, delay);
    if (response_ != nullptr) response_due_.notify(delay);
}

void NonBlockingExit::end_response() {
    Piece& piece = *std::exchange(response_, nullptr);
    tlm::tlm_phase phase = tlm::END_RESP;
    sc_time delay;
    port_.call(*piece.payload, phase, delay);
    port_.finish(piece, sc_core::SC_ZERO_TIME);
}

void BlockingExit::push(Piece& piece) {
    if (must_keep_order(piece)) {
        in_turn_.push_back(&piece);
        if (in_turn_.size() > 1) return;
    }
    start(piece);
}

void BlockingExit::start(Piece& piece) {
    ++running_;
    if (idle_.empty()) {
        Worker& worker = workers_.emplace_back();
        worker.piece = &piece;
        sc_core::sc_spawn_options options;
        options.set_stack_size(1 << 20);  // the target's code may be used to a roomy initiator's stack
        sc_core::sc_spawn([this, &worker] { work(worker); }, nullptr, &options);
    } else {
        idle_.back()->piece = &piece;
        idle_.back()->wake.notify();
        idle_.pop_back();
    }
}

void BlockingExit::work(Worker& worker) {
    for (;;) {
        if (must_keep_order(*worker.piece)) {
            for (; !in_turn_.empty(); in_turn_.pop_front()) {
                const sc_time delay = call(*in_turn_.front());
                if (delay != sc_core::SC_ZERO_TIME) sc_core::wait(delay);
            }
        } else {
            call(*worker.piece);
        }
        --running_;
        idle_.push_back(&worker);
        sc_core::wait(worker.wake);
    }
}

sc_time BlockingExit::call(Piece& piece) {
    sc_time delay;
    port_.begin(piece);
    if (port_.call(*piece.payload, delay)) {
        port_.finish(piece, delay);
    } else {
        port_.dispatch(piece);
    }
    return delay;
}

}  // namespace weft
