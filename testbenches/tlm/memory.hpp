#pragma once

#include <tlm_utils/simple_target_socket.h>

#include <systemc>
#include <tlm>

#include "testbenches/tlm/sparse_bytes.hpp"

namespace weft {

/// A sparse memory with a fixed latency. It serves debug calls, and grants DMI by the page.
class Memory : public sc_core::sc_module {
public:
    tlm_utils::simple_target_socket<Memory> socket{"socket"};

    Memory(const sc_core::sc_module_name& name, std::uint64_t size, const sc_core::sc_time& latency);

    SparseBytes& bytes() { return bytes_; }

private:
    void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
    unsigned debug(tlm::tlm_generic_payload& payload);
    bool grant(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi);

    [[nodiscard]] std::uint64_t bytes_from(std::uint64_t address) const {
        return size_ - std::min(size_, address);
    }

    std::uint64_t size_;
    sc_core::sc_time latency_;
    SparseBytes bytes_;
};

}  // namespace weft
