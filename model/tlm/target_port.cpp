#include <weft/tlm/target_port.hpp>

#include <bit>
#include <string_view>

#include <weft/core/error.hpp>
#include <weft/tlm/initiator_port.hpp>

namespace weft {

using sc_core::sc_time;

void report_violation(const std::string& socket, const std::string& what) {
    SC_REPORT_ERROR("/weft/base-protocol", (socket + " got " + what).c_str());
}

TargetPort::TargetPort(Interconnect& interconnect, std::string name, NodeId node,
                       const TargetOptions& options)
    : Receiver{interconnect, name, node, options.queue},
      interconnect_{interconnect},
      burst_mask_{std::uint64_t{options.max_burst} - 1},
      calls_{options.calls},
      non_blocking_{interconnect, *this},
      name_{std::move(name)},
      is_cacheable_{options.cacheable} {
    if (options.max_burst != 0 && !std::has_single_bit(options.max_burst)) {
        throw InputError{name_ + ": `max_burst` is " + std::to_string(options.max_burst) +
                         "; use a power of two, or 0 for no limit"};
    }
}

void TargetPort::add_range(const AddressRange& range) {
    if (sc_core::sc_is_running()) {
        throw InputError{name_ + ": the address map is fixed once the simulation runs; add the range before"};
    }
    if (cacheable_range_)
        throw InputError{name_ + ": a cacheable target takes one address range, and no alias"};
    if (is_cacheable_) cacheable_range_ = range;
    interconnect_.map.add(range, index(), name_);
    interconnect_.targets.resize(interconnect_.receiver_names.size());
    interconnect_.targets[index()] = this;
}

void TargetPort::trace(sc_core::sc_trace_file* file) {
    if (!trace_) trace_ = std::make_unique<TransactionTrace>(interconnect_, name_);
    trace_->add_to(file);
}

unsigned TargetPort::debug(Payload& payload) {
    const std::uint64_t address = payload.get_address();
    const unsigned moved = std::min(payload.get_data_length(), target().transport_dbg(payload));
    if (gate_ != nullptr) gate_->debugged(payload, address, moved);
    return moved;
}

void TargetPort::deliver(Transfer& transfer) {
    if (gate_ != nullptr) return gate_->arrive(static_cast<Piece&>(transfer));
    dispatch(static_cast<Piece&>(transfer));
}

void TargetPort::dispatch(Piece& piece) {
    if (leaves_blocking(piece.whole->is_blocking)) {
        blocking_.push(piece);
    } else {
        non_blocking_.push(piece);
    }
}

void TargetPort::begin(Piece& piece) {
    piece.payload->set_address(piece.address);
    precedence_ = piece.sender != nullptr
                      ? piece.clearance.precedence
                      : static_cast<std::int64_t>(interconnect_.cycle_at(interconnect_.now()));
    if (std::exchange(piece.has_begun, true)) return;
    taken();
    if (!trace_) return;
    trace_->request(*piece.payload, piece.address, interconnect_.now());
    trace_->packet(piece.id);
}

void TargetPort::finish(Piece& piece, const sc_time& delay) {
    if (gate_ != nullptr) return gate_->leave(piece, delay);
    respond(piece, delay);
}

void TargetPort::respond(Piece& piece, const sc_time& delay) {
    const Ticks time = interconnect_.now() + delay.value();
    if (trace_) trace_->response(*piece.payload, piece.address, time);
    piece.sender->reply(piece, response_bytes(*piece.payload), time);
}

bool TargetPort::call_directly(Payload& payload, sc_time& delay) {
    struct Counted {
        unsigned& calls;
        ~Counted() { --calls; }
    };
    const Counted counted{++direct_calls_};
    const std::uint64_t address = payload.get_address();
    if (trace_) trace_->request(payload, address, interconnect_.now() + delay.value());
    if (!call(payload, delay)) return false;
    if (trace_) trace_->response(payload, address, interconnect_.now() + delay.value());
    return true;
}

bool TargetPort::call(Payload& payload, sc_time& delay) {
    try {
        target().b_transport(payload, delay);
        return true;
    } catch (const sc_core::sc_report& report) {
        if (!switch_to(Calls::non_blocking, report)) throw;
        return false;
    }
}

std::optional<tlm::tlm_sync_enum> TargetPort::call(Payload& payload, tlm::tlm_phase& phase, sc_time& delay) {
    try {
        return target().nb_transport_fw(payload, phase, delay);
    } catch (const sc_core::sc_report& report) {
        if (!switch_to(Calls::blocking, report)) throw;
        return std::nullopt;
    }
}

// Passthrough and multi sockets convert nothing, and only this error tells which callback they lack.
bool TargetPort::switch_to(Calls calls, const sc_core::sc_report& report) {
    const bool lacks_callback = std::string_view{report.get_msg_type()}.starts_with("/OSCI_TLM-2/") &&
                                std::string_view{report.get_msg()}.find("callback") != std::string_view::npos;
    if (!lacks_callback || (calls_ != Calls::automatic && calls_ != calls)) return false;
    calls_ = calls;
    return true;
}

void TargetPort::invalidate_direct_mem_ptr(sc_dt::uint64 first, sc_dt::uint64 last) {
    for (const Interval& alias : interconnect_.map.aliases(index(), {first, last})) {
        for (InitiatorPort* initiator : interconnect_.initiators) initiator->invalidate(alias);
    }
}

}  // namespace weft
