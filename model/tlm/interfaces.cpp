#include <weft/tlm/interfaces.hpp>

#include <weft/tlm/initiator_port.hpp>

namespace weft {

InitiatorInterfaceBase::InitiatorInterfaceBase(const sc_core::sc_module_name& name, Network& network,
                                               NodeId node, const InitiatorOptions& options)
    : sc_module{name},
      port_{std::make_unique<InitiatorPort>(Interconnect::of(network), this->name(), node, options)} {}

InitiatorInterfaceBase::~InitiatorInterfaceBase() = default;

void InitiatorInterfaceBase::trace(sc_core::sc_trace_file* file) const {
    port_->trace(file, name());
}

tlm::tlm_fw_transport_if<>& InitiatorInterfaceBase::connect(NonBlockingEntry::Backward& backward) {
    port_->connect(backward);
    return *port_;
}

TargetInterfaceBase::TargetInterfaceBase(const sc_core::sc_module_name& name, Network& network, NodeId node,
                                         const AddressRange& range, const TargetOptions& options)
    : sc_module{name},
      port_{std::make_unique<TargetPort>(Interconnect::of(network), this->name(), node, options)} {
    add_range(range);
}

TargetInterfaceBase::~TargetInterfaceBase() = default;

void TargetInterfaceBase::add_range(const AddressRange& range) {
    port_->add_range(range);
}

std::int64_t TargetInterfaceBase::precedence() const {
    return port_->precedence();
}

void TargetInterfaceBase::trace(sc_core::sc_trace_file* file) const {
    port_->trace(file);
}

tlm::tlm_bw_transport_if<>& TargetInterfaceBase::connect(TargetPort::Forward& forward) {
    port_->connect(forward);
    return *port_;
}

}  // namespace weft
