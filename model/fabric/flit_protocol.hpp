#pragma once

#include <systemc>
#include <tlm>

#include <weft/fabric/scheduler.hpp>

/// The TLM protocol between routers, links and interfaces: flits go forward and credits backward, by value.
/// A call is annotated with the cycle, on the caller's clock, in which it takes effect. A link puts that
/// after the present one.
namespace weft {

struct FlitProtocol {
    using tlm_payload_type = Flit;          // NOLINT(readability-identifier-naming): TLM's name
    using tlm_phase_type = tlm::tlm_phase;  // NOLINT(readability-identifier-naming): TLM's name
};

class FlitForward : public virtual sc_core::sc_interface {
public:
    using protocol_types = FlitProtocol;  // NOLINT(readability-identifier-naming): TLM's name

    virtual void nb_transport_fw(unsigned vc, Flit flit, Cycle cycle) = 0;

    /// As with DMI, the sender may use this, if there is one, in place of calls.
    virtual FlitEntrance* direct_flit_entrance() { return nullptr; }
};

class FlitBackward : public virtual sc_core::sc_interface {
public:
    using protocol_types = FlitProtocol;  // NOLINT(readability-identifier-naming): TLM's name

    virtual void nb_transport_bw(unsigned vc, Cycle cycle) = 0;
    virtual CreditEntrance* direct_credit_entrance() { return nullptr; }
};

// A flit's width is a setting, so the sockets' width is nominal.
using FlitInitiatorSocket = tlm::tlm_base_initiator_socket<32, FlitForward, FlitBackward>;
using FlitTargetSocket = tlm::tlm_base_target_socket<32, FlitForward, FlitBackward>;

}  // namespace weft
