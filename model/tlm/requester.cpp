#include <weft/tlm/requester.hpp>

#include <weft/tlm/fair_shares.hpp>

namespace weft {
namespace {

using sc_core::sc_time;

/// The last address that a piece from `address` may touch.
std::uint64_t piece_limit(std::uint64_t address, const Destination& destination, const TargetPort& target) {
    const std::uint64_t to_burst_end = ~destination.address & target.burst_mask();
    return address + std::min(destination.block.last - address, to_burst_end);
}

bool fits(const Payload& payload, const Destination& destination, const TargetPort& target) {
    const std::uint64_t address = payload.get_address();
    return payload.get_data_length() == 0 ||
           (span_of(payload) - 1 <= piece_limit(address, destination, target) - address &&
            payload.get_data_length() - 1 <= target.burst_mask());
}

bool takes_direct_call(const TargetPort& target) {
    return !target.is_gated() && target.leaves_blocking(true);
}

}  // namespace

Requester::Requester(Interconnect& interconnect, const std::string& name, NodeId node,
                     const InitiatorOptions& options)
    : Sender{interconnect, name, node, options.packets},
      interconnect_{interconnect},
      window_{checked_outstanding(options.outstanding, name)},
      allows_dmi_{options.dmi.value_or(interconnect.is_fast() && options.qos.limit == 0)},
      regulator_{options.qos, interconnect.network().spec(), name},
      weight_{options.qos.is_urgent() ? 0 : std::max(options.qos.weight, 1.0)},
      observer_{options.observer} {
    if (weight_ > 1) interconnect.share_by_weight();
}

inline TargetPort* Requester::sole_target(const Payload& payload, const Destination& destination) const {
    TargetPort* target = target_at(destination);
    return target != nullptr && fits(payload, destination, *target) ? target : nullptr;
}

bool Requester::pass_through(Payload& payload, sc_time& delay) {
    const std::uint64_t address = payload.get_address();
    const Destination destination = interconnect_.map.decode(address);
    TargetPort* target = sole_target(payload, destination);
    if (target == nullptr || !takes_direct_call(*target)) return false;

    const Ticks start_time = interconnect_.now() + delay.value();
    const Cycle start = interconnect_.cycle_at(start_time);
    if (trace_) trace_->request(payload, address, start_time);
    const Cycle released = regulator_.admit(start, payload.get_data_length()).cycle;
    const Cycle arrival =
        reserve(node(), target->node(), VirtualNetwork::requests, request_bytes(payload), released);
    sc_time at_target = interconnect_.until(interconnect_.time_of(arrival));
    payload.set_address(destination.address);
    if (!target->call_directly(payload, at_target)) {
        payload.set_address(address);
        return false;
    }

    const Cycle served = std::max(arrival, interconnect_.cycle_at(interconnect_.now() + at_target.value()));
    const Cycle end =
        reserve(target->node(), node(), VirtualNetwork::responses, response_bytes(payload), served);
    delay = interconnect_.until(interconnect_.time_of(end));
    close(payload, *target,
          {&payload, &payload, address, target->index(), start, released, arrival, served, end});
    if (trace_) trace_->response(payload, address, interconnect_.time_of(end));
    return true;
}

bool Requester::must_wait_for(std::uint64_t address) const {
    const TargetPort* target = target_at(interconnect_.map.decode(address));
    return target != nullptr && !takes_direct_call(*target);
}

void Requester::refuse(Payload& payload, sc_time& delay) {
    if (trace_) trace_->request(payload, payload.get_address(), interconnect_.now() + delay.value());
    payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
    delay += interconnect_.network().period();
    if (trace_) trace_->response(payload, payload.get_address(), interconnect_.now() + delay.value());
}

bool Requester::needs_splitting(const Payload& payload) const {
    const Destination first = interconnect_.map.decode(payload.get_address());
    if (target_at(first) == nullptr || sole_target(payload, first) != nullptr) return false;
    const unsigned span = span_of(payload);
    for (Splitter rest{payload, span}; rest.offset() < span;) {
        const Destination destination = interconnect_.map.decode(rest.address());
        if (rest.wrapped() || target_at(destination) == nullptr) return false;
        rest.advance(destination.block.last);
    }
    return true;
}

Payload& Requester::cut(const Payload& whole, Splitter& rest) {
    const Destination destination = interconnect_.map.decode(rest.address());
    return parts_.cut(whole, rest, piece_limit(rest.address(), destination, *target_at(destination)));
}

bool Requester::start(Transaction& transaction) {
    Payload& payload = *transaction.payload;
    transaction.address = payload.get_address();
    if (trace_) trace_->request(payload, transaction.address, interconnect_.now());
    const Destination destination = interconnect_.map.decode(transaction.address);
    transaction.is_split = false;
    if (sole_target(payload, destination) != nullptr) {
        send_piece(transaction, payload, destination);
    } else if (needs_splitting(payload)) {
        transaction.is_split = true;
        transaction.rest = {payload, span_of(payload)};
        transaction.status = tlm::TLM_OK_RESPONSE;
        send_parts(transaction);
    } else {
        payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
    }
    return transaction.pieces_out != 0;
}

void Requester::send_parts(Transaction& whole) {
    while (!whole.rest.done() && whole.pieces_out < window_) {
        Payload& part = cut(*whole.payload, whole.rest);
        send_piece(whole, part, interconnect_.map.decode(part.get_address()));
    }
}

void Requester::send_piece(Transaction& whole, Payload& payload, const Destination& destination) {
    Piece& piece = pieces_.take();
    piece = {{}, &whole, &payload, destination.address};
    ++whole.pieces_out;
    TargetPort& target = *interconnect_.targets[destination.target];
    Clearance clearance =
        regulator_.admit(interconnect_.cycle_at(interconnect_.now()), payload.get_data_length());
    if (interconnect_.shares && weight_ != 0) {
        FairShares::Trip trip{node(), target.node(), target.index()};
        if (payload.is_read()) std::swap(trip.from, trip.to);
        clearance.precedence -= static_cast<std::int64_t>(interconnect_.shares->admit(
            this, &piece, trip, payload.get_data_length(), weight_, clearance.cycle));
    }
    send(piece, target, VirtualNetwork::requests, request_bytes(payload), clearance);
    if (trace_) trace_->packet(piece.id);
}

void Requester::replied(Transfer& transfer) {
    auto& piece = static_cast<Piece&>(transfer);
    Transaction& whole = *piece.whole;
    Payload& payload = *piece.payload;
    --whole.pieces_out;
    if (interconnect_.shares) interconnect_.shares->finish(&piece);
    close(payload, *piece.receiver,
          {&payload, whole.done() ? whole.payload : nullptr, whole.address, piece.receiver->index(),
           interconnect_.cycle_at(whole.start), piece.clearance.cycle, piece.arrived, piece.served,
           interconnect_.cycle_at(interconnect_.now())});
    pieces_.give_back(piece);
    if (whole.is_split) {
        PartPool::merge(payload, *whole.payload, whole.status);
        send_parts(whole);
        if (whole.done()) whole.payload->set_response_status(whole.status);
    }
    whole.progressed();
}

void Requester::close(Payload& payload, const Receiver& target, const Passage& passage) {
    if (observer_) observer_(passage);
    if (!allows_dmi_) payload.set_dmi_allowed(false);
    FlowCounts& counts = flow_to(target).counts;
    counts.add(passage.start, passage.end);
    if (payload.is_response_ok()) {
        counts.bytes_read += response_bytes(payload);
        counts.bytes_written += request_bytes(payload);
    } else {
        ++counts.errors;
    }
}

void Requester::show_response(const Transaction& transaction) {
    if (trace_) trace_->response(*transaction.payload, transaction.address, interconnect_.now());
}

sc_time Requester::round_trip(const TargetPort& target, tlm::tlm_command command) const {
    const unsigned out = flits_for(command == tlm::TLM_WRITE_COMMAND ? 1 : 0);
    const unsigned back = flits_for(command == tlm::TLM_READ_COMMAND ? 1 : 0);
    // Each packet is created in the cycle after its cause.
    const Cycle cycles = 1 + interconnect_.unhindered_latency(node(), target.node(), out) + 1 +
                         interconnect_.unhindered_latency(target.node(), node(), back);
    return sc_time::from_value(interconnect_.time_of(cycles));
}

void Requester::trace(sc_core::sc_trace_file* file, const std::string& scope) {
    if (!trace_) trace_ = std::make_unique<TransactionTrace>(interconnect_, scope);
    trace_->add_to(file);
}

}  // namespace weft
