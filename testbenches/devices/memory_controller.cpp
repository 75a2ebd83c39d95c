#include "testbenches/devices/memory_controller.hpp"

#include <weft/fabric/network.hpp>
#include <weft/fabric/process.hpp>

namespace weft {
namespace {

using sc_core::sc_time;
using sc_core::sc_time_stamp;

TargetOptions options_for(const MemoryController::Spec& spec) {
    TargetOptions options;
    // Blocking calls could be neither reordered nor overlapped.
    options.calls = Calls::non_blocking;
    options.cacheable = true;
    if (spec.has_rows) options.max_burst = 1U << spec.timing.row_bits;
    return options;
}

}  // namespace

MemoryController::MemoryController(BuildContext& context, const Spec& spec)
    : spec_{spec},
      timing_{spec.timing},
      storage_{"storage", context.range().size / context.range().ways, spec.latency},
      interface_{context.target(options_for(spec))},
      network_period_{context.network().period().to_double()},
      by_age_{context.network().spec().arbitration == Arbitration::age} {
    socket_.bind(static_cast<tlm::tlm_fw_transport_if<>&>(*this));
    storage_socket_.bind(static_cast<tlm::tlm_bw_transport_if<>&>(*this));
    storage_socket_.bind(storage_.socket);
    interface_.socket.bind(socket_);
    spawn_method("schedule", wake_, [this] { schedule(); });
    spawn_method("respond", responses_.get_event(), [this] { respond(); });
}

void MemoryController::move_data(Payload& payload) {
    const bool is_hollow = payload.get_byte_enable_ptr() != nullptr &&
                           payload.get_byte_enable_length() == 1 &&
                           *payload.get_byte_enable_ptr() == TLM_BYTE_DISABLED;
    if (is_hollow) return payload.set_response_status(tlm::TLM_OK_RESPONSE);
    sc_time unused;
    storage_socket_->b_transport(payload, unused);
    if (is_limited()) payload.set_dmi_allowed(false);
}

tlm::tlm_sync_enum MemoryController::nb_transport_fw(Payload& payload, tlm::tlm_phase& phase,
                                                     sc_time& delay) {
    if (phase == tlm::END_RESP) {
        is_responding_ = false;
        respond();
        return tlm::TLM_COMPLETED;
    }
    move_data(payload);
    const auto arrival = (sc_time_stamp() + delay).value();
    const double precedence = by_age_ ? static_cast<double>(interface_.precedence()) * network_period_
                                      : static_cast<double>(arrival);
    waiting_.push_back({&payload, arrival, precedence});
    schedule();
    phase = tlm::END_REQ;
    return tlm::TLM_UPDATED;
}

// Pointers would pass the bandwidth limit by.
bool MemoryController::get_direct_mem_ptr(Payload& payload, tlm::tlm_dmi& dmi) {
    dmi.allow_read_write();
    return !is_limited() && storage_socket_->get_direct_mem_ptr(payload, dmi);
}

// The oldest goes first, unless its row is still being opened and a slightly younger one is ready.
void MemoryController::schedule() {
    const auto now = sc_time_stamp().value();
    const auto cost = [&](const Waiting& each) {
        const bool is_ready = timing_.row_ready(each.payload->get_address(), each.arrival) <= now;
        return each.precedence + (is_ready ? 0 : spec_.reorder.to_double());
    };
    while (!waiting_.empty() && bus_free_ <= now) {
        const auto chosen = std::ranges::min_element(waiting_, {}, cost);
        Payload& payload = *chosen->payload;
        bus_free_ = timing_.book(payload.get_address(), payload.get_data_length(), chosen->arrival, now);
        responses_.notify(payload, sc_time::from_value(bus_free_ - now) + spec_.latency);
        waiting_.erase(chosen);
    }
    if (!waiting_.empty()) wake_.notify(sc_time::from_value(bus_free_ - now));
}

void MemoryController::respond() {
    while (!is_responding_) {
        Payload* payload = responses_.get_next_transaction();
        if (payload == nullptr) return;
        tlm::tlm_phase phase = tlm::BEGIN_RESP;
        sc_time delay;
        is_responding_ = socket_->nb_transport_bw(*payload, phase, delay) == tlm::TLM_ACCEPTED;
    }
}

void MemoryController::report(DeviceReport& report) {
    const auto accesses = static_cast<double>(timing_.accesses());
    report.add("accesses", accesses, "transactions");
    if (!is_limited() || accesses == 0) return;
    report.busy = std::min(1.0, timing_.bus_time() / sc_time_stamp().to_double());
    report.add("utilization", *report.busy, "share of the run with data on its bus");
    if (spec_.has_rows)
        report.add("row_hits", static_cast<double>(timing_.row_hits()) / accesses, "share of accesses");
}

}  // namespace weft
