#include "testbenches/tlm/access.hpp"

#include <fmt/format.h>

#include <weft/core/error.hpp>

namespace weft {

void load_image(tlm::tlm_fw_transport_if<>& bus, std::uint64_t address, std::span<std::uint8_t> image) {
    tlm::tlm_generic_payload payload;
    prepare(payload, tlm::TLM_WRITE_COMMAND, address, image);
    const unsigned taken = bus.transport_dbg(payload);
    if (taken == image.size()) return;
    throw InputError{
        fmt::format("cannot load {} bytes at {:#x}: nothing takes debug writes at {:#x}; map a "
                    "memory with debug transport there",
                    image.size(), address, address + taken)};
}

}  // namespace weft
