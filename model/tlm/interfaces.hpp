#pragma once

#include <memory>
#include <systemc>
#include <tlm>

#include <weft/core/types.hpp>
#include <weft/tlm/address_range.hpp>
#include <weft/tlm/options.hpp>

namespace weft {

class InitiatorPort;
class Network;
class TargetPort;

/// All of an InitiatorInterface but its socket.
class InitiatorInterfaceBase : public sc_core::sc_module {
public:
    ~InitiatorInterfaceBase() override;

    /// Adds the socket's requests and responses to a trace file.
    void trace(sc_core::sc_trace_file* file) const override;

protected:
    InitiatorInterfaceBase(const sc_core::sc_module_name& name, Network& network, NodeId node,
                           const InitiatorOptions& options);

    tlm::tlm_fw_transport_if<>& connect(sc_core::sc_port_b<tlm::tlm_bw_transport_if<>>& backward);

private:
    std::unique_ptr<InitiatorPort> port_;
};

/// Joins a TLM-2.0 base-protocol initiator to a node. Throws InputError for what cannot work.
template <unsigned Width = 32>
class InitiatorInterface : public InitiatorInterfaceBase {
public:
    tlm::tlm_target_socket<Width, tlm::tlm_base_protocol_types, 1, sc_core::SC_ZERO_OR_MORE_BOUND> socket{
        "socket"};

    InitiatorInterface(const sc_core::sc_module_name& name, Network& network, NodeId node,
                       const InitiatorOptions& options = {})
        : InitiatorInterfaceBase{name, network, node, options} {
        socket.bind(connect(socket.get_base_port()));
    }
};

/// All of a TargetInterface but its socket.
class TargetInterfaceBase : public sc_core::sc_module {
public:
    ~TargetInterfaceBase() override;

    /// Maps the target at a further place, before the simulation starts. Throws InputError.
    void add_range(const AddressRange& range);

    /// For a target that schedules by urgency: the precedence of the request that it is being handed, which
    /// is the cycle of its start shifted by its initiator's quality of service. The lowest should go first.
    [[nodiscard]] std::int64_t precedence() const;

    /// Adds the socket's requests and responses to a trace file.
    void trace(sc_core::sc_trace_file* file) const override;

protected:
    TargetInterfaceBase(const sc_core::sc_module_name& name, Network& network, NodeId node,
                        const AddressRange& range, const TargetOptions& options);

    tlm::tlm_bw_transport_if<>& connect(sc_core::sc_port_b<tlm::tlm_fw_transport_if<>>& forward);

private:
    std::unique_ptr<TargetPort> port_;
};

/// Joins a TLM-2.0 base-protocol target to a node and maps it. Throws InputError for what cannot work.
template <unsigned Width = 32>
class TargetInterface : public TargetInterfaceBase {
public:
    tlm::tlm_initiator_socket<Width, tlm::tlm_base_protocol_types, 1, sc_core::SC_ZERO_OR_MORE_BOUND> socket{
        "socket"};

    TargetInterface(const sc_core::sc_module_name& name, Network& network, NodeId node,
                    const AddressRange& range, const TargetOptions& options = {})
        : TargetInterfaceBase{name, network, node, range, options} {
        socket.bind(connect(socket.get_base_port()));
    }
};

}  // namespace weft
