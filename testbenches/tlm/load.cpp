#include "testbenches/tlm/load.hpp"

#include <utility>

#include <weft/fabric/process.hpp>

#include "testbenches/tlm/access.hpp"

namespace weft {

using sc_core::sc_time;
using sc_core::sc_time_stamp;
using tlm::tlm_generic_payload;

Load::Load(const sc_core::sc_module_name& name, const LoadSpec& spec, unsigned index)
    : sc_module{name}, spec_{spec}, random_{1, Random::Purpose::testbench, index}, data_(spec.bytes) {
    socket.register_nb_transport_bw(this, &Load::backward);
    for (unsigned thread = 0; thread < spec.threads; ++thread) sc_core::sc_spawn([this] { run_blocking(); });
    if (spec.threads != 0) return;
    spawn_method("request", due_, [this] { request(); });
    due_.notify(gap());
}

void Load::draw(tlm_generic_payload& payload) {
    const unsigned choice = random_.below(2 * spec_.targets);
    prepare(payload, choice % 2 == 0 ? tlm::TLM_READ_COMMAND : tlm::TLM_WRITE_COMMAND,
            std::uint64_t{choice / 2} << LoadSpec::target_bits, data_);
}

sc_time Load::gap() {
    if (spec_.mean_gap == sc_core::SC_ZERO_TIME) return spec_.mean_gap;
    return spec_.mean_gap * (2 * random_.unit());
}

void Load::run_blocking() {
    tlm_generic_payload payload;
    sc_time ahead = gap();
    for (sc_time start = ahead; start < spec_.duration; start = sc_time_stamp() + ahead) {
        draw(payload);
        socket->b_transport(payload, ahead);
        completed_ += payload.is_response_ok() ? 1 : 0;
        time_blocked_ += sc_time_stamp() + ahead - start;
        ahead += gap();
        if (ahead > spec_.quantum) wait(std::exchange(ahead, sc_core::SC_ZERO_TIME));
    }
}

void Load::request() {
    if (sc_time_stamp() >= spec_.duration) return;
    tlm_generic_payload& payload = payloads_.take();
    payload.set_mm(this);
    payload.acquire();
    draw(payload);
    request_ = &payload;
    tlm::tlm_phase phase = tlm::BEGIN_REQ;
    sc_time delay;
    const tlm::tlm_sync_enum answer = socket->nb_transport_fw(payload, phase, delay);
    if (answer == tlm::TLM_ACCEPTED) return;
    if (answer == tlm::TLM_COMPLETED) phase = tlm::BEGIN_RESP;
    if (answer == tlm::TLM_UPDATED && phase == tlm::BEGIN_RESP) {
        tlm::tlm_phase end = tlm::END_RESP;
        socket->nb_transport_fw(payload, end, delay);
    }
    backward(payload, phase, delay);
}

tlm::tlm_sync_enum Load::backward(tlm_generic_payload& payload, tlm::tlm_phase& phase, sc_time& delay) {
    if (phase != tlm::END_REQ && phase != tlm::BEGIN_RESP) return tlm::TLM_ACCEPTED;
    if (&payload == request_) {
        request_ = nullptr;
        due_.notify(delay + gap());
    }
    if (phase == tlm::END_REQ) return tlm::TLM_ACCEPTED;
    completed_ += payload.is_response_ok() ? 1 : 0;
    payload.release();
    return tlm::TLM_COMPLETED;
}

NullTarget::NullTarget(const sc_core::sc_module_name& name) : sc_module{name} {
    socket.register_b_transport(this, &NullTarget::blocking);
    socket.register_nb_transport_fw(this, &NullTarget::forward);
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): the socket takes only members
void NullTarget::blocking(tlm_generic_payload& payload, sc_time& /*delay*/) {
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
}

tlm::tlm_sync_enum NullTarget::forward(tlm_generic_payload& payload, tlm::tlm_phase& phase, sc_time& delay) {
    if (phase != tlm::BEGIN_REQ) return tlm::TLM_ACCEPTED;
    blocking(payload, delay);
    return tlm::TLM_COMPLETED;
}

}  // namespace weft
