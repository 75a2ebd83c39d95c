#include "testbenches/tlm/memory.hpp"

#include <weft/tlm/splitter.hpp>

namespace weft {

Memory::Memory(const sc_core::sc_module_name& name, std::uint64_t size, const sc_core::sc_time& latency)
    : sc_module{name}, size_{size}, latency_{latency} {
    socket.register_b_transport(this, &Memory::transport);
    socket.register_transport_dbg(this, &Memory::debug);
    socket.register_get_direct_mem_ptr(this, &Memory::grant);
}

void Memory::transport(Payload& payload, sc_core::sc_time& delay) {
    delay += latency_;
    if (span_of(payload) > bytes_from(payload.get_address())) {
        return payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
    }
    if (payload.get_byte_enable_ptr() != nullptr && payload.get_byte_enable_length() == 0) {
        return payload.set_response_status(tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
    }
    bytes_.execute(payload);
    payload.set_dmi_allowed(true);
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
}

unsigned Memory::debug(Payload& payload) {
    const std::uint64_t address = payload.get_address();
    const auto count =
        static_cast<unsigned>(std::min<std::uint64_t>(payload.get_data_length(), bytes_from(address)));
    if (payload.is_read()) bytes_.read(address, payload.get_data_ptr(), count);
    if (payload.is_write()) bytes_.write(address, payload.get_data_ptr(), count);
    return payload.get_command() == tlm::TLM_IGNORE_COMMAND ? 0 : count;
}

bool Memory::grant(Payload& payload, tlm::tlm_dmi& dmi) {
    dmi.allow_read_write();
    if (payload.get_address() >= size_) {
        dmi.set_start_address(size_);
        return false;
    }
    const std::uint64_t first = payload.get_address() / SparseBytes::page_bytes * SparseBytes::page_bytes;
    dmi.set_dmi_ptr(&bytes_.at(first));
    dmi.set_start_address(first);
    dmi.set_end_address(first + std::min(SparseBytes::page_bytes, bytes_from(first)) - 1);
    dmi.set_read_latency(latency_);
    dmi.set_write_latency(latency_);
    return true;
}

}  // namespace weft
