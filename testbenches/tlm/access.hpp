#pragma once

#include <cstdint>
#include <span>
#include <tlm>

namespace weft {

/// Readies a payload for a plain access, with no streaming and no byte enables.
inline void prepare(tlm::tlm_generic_payload& payload, tlm::tlm_command command, std::uint64_t address,
                    std::span<std::uint8_t> data) {
    payload.set_command(command);
    payload.set_address(address);
    payload.set_data_ptr(data.data());
    payload.set_data_length(static_cast<unsigned>(data.size()));
    payload.set_streaming_width(static_cast<unsigned>(data.size()));
    payload.set_byte_enable_ptr(nullptr);
    payload.set_dmi_allowed(false);
    payload.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
}

/// Writes bytes by debug transport, in no simulated time. Throws InputError unless all are taken.
void load_image(tlm::tlm_fw_transport_if<>& bus, std::uint64_t address, std::span<std::uint8_t> image);

}  // namespace weft
