#include <weft/tlm/initiator_port.hpp>

namespace weft {
namespace {

void set_range(tlm::tlm_dmi& dmi, Interval range) {
    dmi.set_start_address(range.first);
    dmi.set_end_address(range.last);
}

bool deny(tlm::tlm_dmi& dmi, Interval range) {
    dmi.set_dmi_ptr(nullptr);
    dmi.allow_read_write();
    set_range(dmi, range);
    return false;
}

}  // namespace

InitiatorPort::InitiatorPort(Interconnect& interconnect, const std::string& name, NodeId node,
                             const InitiatorOptions& options)
    : interconnect_{interconnect},
      requester_{interconnect, name, node, options},
      blocking_{interconnect, requester_},
      non_blocking_{interconnect, requester_, name, options} {}

void InitiatorPort::connect(NonBlockingEntry::Backward& backward) {
    backward_ = &backward;
    non_blocking_.connect(backward);
    interconnect_.initiators.push_back(this);
}

void InitiatorPort::invalidate(Interval addresses) {
    if (backward_->size() != 0) (*backward_)->invalidate_direct_mem_ptr(addresses.first, addresses.last);
}

bool InitiatorPort::get_direct_mem_ptr(Payload& payload, tlm::tlm_dmi& dmi) {
    if (!requester_.allows_dmi()) return deny(dmi, {});
    const std::uint64_t address = payload.get_address();
    const Destination destination = interconnect_.map.decode(address);
    TargetPort* target = requester_.target_at(destination);
    if (target == nullptr || target->is_gated()) return deny(dmi, destination.block);

    payload.set_address(destination.address);
    const bool granted = target->target().get_direct_mem_ptr(payload, dmi);
    const std::uint64_t shift = destination.address - address;
    const Interval seen{std::max<std::uint64_t>(dmi.get_start_address(), destination.block.first + shift),
                        std::min<std::uint64_t>(dmi.get_end_address(), destination.block.last + shift)};
    if (seen.first > seen.last) return deny(dmi, {address, address});
    if (granted) {
        dmi.set_dmi_ptr(dmi.get_dmi_ptr() + (seen.first - dmi.get_start_address()));
        dmi.set_read_latency(dmi.get_read_latency() + requester_.round_trip(*target, tlm::TLM_READ_COMMAND));
        dmi.set_write_latency(dmi.get_write_latency() +
                              requester_.round_trip(*target, tlm::TLM_WRITE_COMMAND));
    }
    set_range(dmi, {seen.first - shift, seen.last - shift});
    return granted;
}

unsigned InitiatorPort::transport_dbg(Payload& payload) {
    const Destination destination = interconnect_.map.decode(payload.get_address());
    TargetPort* target = requester_.target_at(destination);
    if (target == nullptr) return 0;
    const unsigned length = payload.get_data_length();
    const unsigned span = payload.get_gp_option() == tlm::TLM_MIN_PAYLOAD ? length : span_of(payload);
    if (span != 0 && span - 1 > destination.block.last - payload.get_address()) {
        return debug_in_parts(payload, span);
    }
    payload.set_address(destination.address);
    return target->debug(payload);
}

unsigned InitiatorPort::debug_in_parts(Payload& whole, unsigned span) {
    const bool is_full = whole.get_gp_option() != tlm::TLM_MIN_PAYLOAD;
    bool accepted = is_full;  // whether every target heeded all the attributes
    tlm::tlm_response_status status = tlm::TLM_OK_RESPONSE;
    unsigned moved = 0;
    for (Splitter rest{whole, span}; !rest.done() && moved == rest.offset();) {
        const Destination destination = interconnect_.map.decode(rest.address());
        TargetPort* target = requester_.target_at(destination);
        if (target == nullptr || rest.wrapped()) {
            status = tlm::TLM_ADDRESS_ERROR_RESPONSE;
            break;
        }
        PartPayload part;
        part.cut_from(whole, rest, destination.block.last);
        if (is_full) part.copy_enables(whole);
        part.set_address(destination.address);
        moved += target->debug(part);
        whole.update_extensions_from(part);
        accepted = accepted && part.get_gp_option() == tlm::TLM_FULL_PAYLOAD_ACCEPTED;
        if (status == tlm::TLM_OK_RESPONSE) status = part.get_response_status();
    }
    if (accepted) {
        whole.set_gp_option(tlm::TLM_FULL_PAYLOAD_ACCEPTED);
        whole.set_response_status(status);
    }
    return moved;
}

}  // namespace weft
