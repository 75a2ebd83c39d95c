#pragma once

#include <optional>
#include <systemc>
#include <tlm>

#include <weft/fabric/scheduler.hpp>

/// The TLM protocol between routers, links and interfaces: flits go forward and credits backward, by value.
/// A call takes effect `delay` cycles later, and never in the cycle in which it is made.
namespace weft {

/// A way into the buffers of an input port.
struct FlitEntrance {
    InputBuffers* buffers = nullptr;
    Scheduler::ModuleId owner = 0;
    std::uint16_t first_lane = 0;
    std::uint16_t latency = 0;

    void post(Scheduler& scheduler, Flit flit, unsigned delay) const {
        flit.vc += first_lane;
        scheduler.post_flit(*buffers, owner, flit, delay + latency);
    }
};

/// A way to the credit counters of an output port.
struct CreditEntrance {
    Credits* counters = nullptr;
    unsigned latency = 0;

    void post(Scheduler& scheduler, unsigned vc, unsigned delay) const {
        scheduler.post_credit(counters[vc], delay + latency);
    }
};

struct FlitProtocol {
    using tlm_payload_type = Flit;          // NOLINT(readability-identifier-naming): TLM's name
    using tlm_phase_type = tlm::tlm_phase;  // NOLINT(readability-identifier-naming): TLM's name
};

class FlitForward : public virtual sc_core::sc_interface {
public:
    using protocol_types = FlitProtocol;  // NOLINT(readability-identifier-naming): TLM's name

    virtual void nb_transport_fw(Flit flit, unsigned delay) = 0;

    /// As with DMI: a path that only delays may grant the sender a direct way to its end.
    virtual std::optional<FlitEntrance> get_direct_flit_entrance() = 0;
};

class FlitBackward : public virtual sc_core::sc_interface {
public:
    using protocol_types = FlitProtocol;  // NOLINT(readability-identifier-naming): TLM's name

    virtual void nb_transport_bw(unsigned vc, unsigned delay) = 0;
    virtual std::optional<CreditEntrance> get_direct_credit_entrance() = 0;
};

// A flit's width is a setting, so the sockets' width is nominal.
using FlitInitiatorSocket = tlm::tlm_base_initiator_socket<32, FlitForward, FlitBackward>;
using FlitTargetSocket = tlm::tlm_base_target_socket<32, FlitForward, FlitBackward>;

}  // namespace weft
