#pragma once

#include <tlm_utils/peq_with_get.h>

#include <weft/device/device.hpp>

#include "testbenches/devices/memory_timing.hpp"
#include "testbenches/tlm/memory.hpp"

namespace weft {

/// An SRAM or a DRAM channel: a sparse memory behind a queue. The data moves when a request arrives, so the
/// scheduler changes only when it is answered.
class MemoryController final : public Device,
                               private tlm::tlm_fw_transport_if<>,
                               private tlm::tlm_bw_transport_if<> {
public:
    struct Spec {
        MemoryTiming::Spec timing;
        sc_core::sc_time latency;
        sc_core::sc_time
            reorder;  ///< How much older a request may be, and yet be passed by one that is ready.
        bool has_rows = false;
    };

    MemoryController(BuildContext& context, const Spec& spec);

    void report(DeviceReport& report) override;

private:
    using Payload = tlm::tlm_generic_payload;

    struct Waiting {
        Payload* payload;
        MemoryTiming::Time arrival;
        double precedence;
    };

    void b_transport(Payload& payload, sc_core::sc_time& delay) override {
        storage_socket_->b_transport(payload, delay);
    }
    tlm::tlm_sync_enum nb_transport_fw(Payload& payload, tlm::tlm_phase& phase,
                                       sc_core::sc_time& delay) override;
    bool get_direct_mem_ptr(Payload& payload, tlm::tlm_dmi& dmi) override;
    unsigned transport_dbg(Payload& payload) override { return storage_socket_->transport_dbg(payload); }

    tlm::tlm_sync_enum nb_transport_bw(Payload& /*payload*/, tlm::tlm_phase& /*phase*/,
                                       sc_core::sc_time& /*delay*/) override {
        return tlm::TLM_COMPLETED;
    }
    void invalidate_direct_mem_ptr(sc_dt::uint64 first, sc_dt::uint64 last) override {
        socket_->invalidate_direct_mem_ptr(first, last);
    }

    void move_data(Payload& payload);
    void schedule();
    void respond();
    [[nodiscard]] bool is_limited() const { return spec_.timing.time_per_byte != 0; }

    Spec spec_;
    MemoryTiming timing_;
    Memory storage_;
    tlm::tlm_target_socket<> socket_{"socket"};
    tlm::tlm_initiator_socket<> storage_socket_{"storage_socket"};
    TargetInterface<>& interface_;
    double network_period_;
    bool by_age_;
    std::vector<Waiting> waiting_;  ///< In order of arrival.
    MemoryTiming::Time bus_free_ = 0;
    bool is_responding_ = false;  ///< Whether an END_RESP is still to come.
    sc_core::sc_event wake_;
    tlm_utils::peq_with_get<Payload> responses_{"responses"};
};

}  // namespace weft
