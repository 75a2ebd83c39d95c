#include "testbenches/coherence/memory_caller.hpp"

#include <fmt/format.h>

#include <weft/core/error.hpp>
#include <weft/fabric/process.hpp>

namespace weft::coherence {

MemoryCaller::MemoryCaller(TargetPort& port) : port_{port} {
    spawn_method(sc_core::sc_gen_unique_name("finish_calls"), answered_.get_event(), [this] {
        while (Call* call = answered_.get_next_transaction()) finish(*call);
    });
}

void MemoryCaller::call(tlm::tlm_command command, std::uint64_t address, std::span<std::uint8_t> bytes,
                        Done done) {
    const auto length =
        static_cast<unsigned>(std::min<std::uint64_t>(bytes.size() - 1, ~address & port_.burst_mask()) + 1);
    Call& call = calls_.take();
    call.caller = this;
    call.is_blocking = true;
    call.rest_of_bytes = bytes.subspan(length);
    call.done = std::move(done);
    Payload& payload = call.own_payload;
    payload.acquire();
    payload.set_command(command);
    payload.set_data_ptr(bytes.data());
    payload.set_data_length(length);
    payload.set_streaming_width(length);
    payload.set_dmi_allowed(false);
    payload.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
    call.payload = call.piece.payload = &payload;
    call.piece.whole = &call;
    call.piece.address = address;
    call.piece.has_begun = true;  // it took no place in the port's queue
    port_.dispatch(call.piece);
}

bool MemoryCaller::take_answer(Piece& piece, const sc_core::sc_time& delay) {
    if (piece.sender != nullptr) return false;
    answered_.notify(static_cast<Call&>(*piece.whole), delay);
    return true;
}

void MemoryCaller::finish(Call& finished) {
    Payload& payload = finished.own_payload;
    if (!payload.is_response_ok()) {
        throw InputError{fmt::format("{} is marked as cacheable, but answered {} at its address {:#x}",
                                     port_.name(), payload.get_response_string(), finished.piece.address)};
    }
    if (finished.rest_of_bytes.empty()) {
        finished.done();
    } else {
        call(payload.get_command(), finished.piece.address + payload.get_data_length(),
             finished.rest_of_bytes, std::move(finished.done));
    }
    payload.release();
}

void MemoryCaller::Call::free(Payload* /*payload*/) {
    own_payload.reset();
    caller->calls_.give_back(*this);
}

}  // namespace weft::coherence
