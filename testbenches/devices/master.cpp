#include "testbenches/devices/master.hpp"

#include <fmt/format.h>

#include <cmath>

#include <weft/fabric/network.hpp>
#include <weft/fabric/process.hpp>

#include "testbenches/tlm/access.hpp"

namespace weft {

using sc_core::sc_time;

Master::Master(BuildContext& context) : period_{context.network().period()} {
    InitiatorOptions options;
    options.outstanding = most_outstanding;
    socket_.bind(static_cast<tlm::tlm_bw_transport_if<>&>(*this));
    socket_.bind(context.initiator(options).socket);
    spawn_method("advance", wake_, [this] { resume(); });
}

void Master::report(DeviceReport& report) {
    if (errors_ != 0)
        report.faults.push_back(fmt::format("{} error responses, the first {}", errors_, first_error_));
}

Master::Request& Master::request(tlm::tlm_command command, std::uint64_t address, unsigned bytes,
                                 std::uint64_t tag) {
    Request& request = requests_.take();
    request.bytes.assign(bytes, 0);
    request.address = address;
    request.tag = tag;
    request.set_mm(this);
    prepare(request, command, address, request.bytes);
    return request;
}

void Master::send(Request& request) {
    request.acquire();
    ++outstanding_;
    unaccepted_.push_back(&request);
    if (unaccepted_.size() == 1) begin_request();
}

void Master::send_hollow(Request& request) {
    if (request.is_write()) {
        request.set_byte_enable_ptr(&disabled_);
        request.set_byte_enable_length(1);
    }
    send(request);
}

void Master::wake_at(double seconds) {
    constexpr double last_tick = 0x1p63;
    constexpr double rounding = 1e-6;
    const double edge = std::ceil(seconds / period_.to_seconds() - rounding);
    if (edge * period_.to_double() >= last_tick) return;
    const auto ticks = sc_core::sc_time_stamp().value();
    const auto cycle =
        std::max<std::uint64_t>(static_cast<std::uint64_t>(std::max(edge, 0.0)), ticks / period_.value() + 1);
    wake_.notify(sc_time::from_value(cycle * period_.value() - ticks));
}

// An InitiatorInterface accepts each request, and sends both later phases backward with no delay.
void Master::begin_request() {
    tlm::tlm_phase phase = tlm::BEGIN_REQ;
    sc_time delay;
    socket_->nb_transport_fw(*unaccepted_.front(), phase, delay);
}

tlm::tlm_sync_enum Master::nb_transport_bw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                           sc_time& /*delay*/) {
    if (phase == tlm::END_REQ) {
        unaccepted_.pop_front();
        if (!unaccepted_.empty()) begin_request();
        return tlm::TLM_ACCEPTED;
    }
    auto& request = static_cast<Request&>(payload);
    if (request.is_response_error() && errors_++ == 0) {
        first_error_ = fmt::format("{} at {:#x}", request.get_response_string(), request.address);
    }
    --outstanding_;
    answered(request);
    request.release();
    resume();
    return tlm::TLM_COMPLETED;
}

void Master::free(tlm::tlm_generic_payload* payload) {
    payload->reset();
    requests_.give_back(static_cast<Request&>(*payload));
}

void Master::resume() {
    wake_.cancel();
    if (!stopped_) advance();
}

}  // namespace weft
