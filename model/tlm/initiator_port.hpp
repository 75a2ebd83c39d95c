#pragma once

#include <weft/tlm/entries.hpp>

namespace weft {

/// The base protocol toward one initiator. DMI and debug calls go straight to the target.
class InitiatorPort final : public tlm::tlm_fw_transport_if<> {
public:
    InitiatorPort(Interconnect& interconnect, const std::string& name, NodeId node,
                  const InitiatorOptions& options);

    void connect(NonBlockingEntry::Backward& backward);
    void trace(sc_core::sc_trace_file* file, const std::string& scope) { requester_.trace(file, scope); }
    void invalidate(Interval addresses);

    void b_transport(Payload& payload, sc_core::sc_time& delay) override {
        blocking_.transport(payload, delay);
    }
    tlm::tlm_sync_enum nb_transport_fw(Payload& payload, tlm::tlm_phase& phase,
                                       sc_core::sc_time& delay) override {
        return non_blocking_.forward(payload, phase, delay);
    }
    bool get_direct_mem_ptr(Payload& payload, tlm::tlm_dmi& dmi) override;
    unsigned transport_dbg(Payload& payload) override;

private:
    unsigned debug_in_parts(Payload& whole, unsigned span);

    Interconnect& interconnect_;
    Requester requester_;
    BlockingEntry blocking_;
    NonBlockingEntry non_blocking_;
    NonBlockingEntry::Backward* backward_ = nullptr;
};

}  // namespace weft
