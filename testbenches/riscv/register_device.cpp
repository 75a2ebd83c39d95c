#include "testbenches/riscv/register_device.hpp"

#include <cstring>
#include <utility>

#include <weft/tlm/splitter.hpp>

namespace weft::riscv {

RegisterDevice::RegisterDevice(const sc_core::sc_module_name& name, BuildContext& context)
    : Device{name}, context_{context} {
    socket_.register_b_transport(this, &RegisterDevice::transport);
    context.target({.calls = Calls::blocking}).socket.bind(socket_);
}

void RegisterDevice::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    const unsigned width = span_of(payload);
    if (width > sizeof(std::uint64_t)) return payload.set_response_status(tlm::TLM_BURST_ERROR_RESPONSE);
    if (payload.get_byte_enable_ptr() != nullptr) {
        return payload.set_response_status(tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
    }
    if (delay != sc_core::SC_ZERO_TIME) wait(std::exchange(delay, sc_core::SC_ZERO_TIME));
    for (unsigned done = 0; done < payload.get_data_length(); done += width) {
        const unsigned size = std::min(width, payload.get_data_length() - done);
        std::uint64_t value = 0;
        if (payload.is_read()) {
            value = read(payload.get_address());
            std::memcpy(payload.get_data_ptr() + done, &value, size);
        } else if (payload.is_write()) {
            std::memcpy(&value, payload.get_data_ptr() + done, size);
            write(payload.get_address(), size, value);
        }
    }
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
}

}  // namespace weft::riscv
