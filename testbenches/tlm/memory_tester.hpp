#pragma once

#include <tlm_utils/simple_initiator_socket.h>

#include <systemc>
#include <vector>

#include <weft/core/random.hpp>

#include "testbenches/tlm/sparse_bytes.hpp"

namespace weft {

struct MemoryTestSpec {
    std::uint64_t base = 0;  ///< Of a window that starts as zeros and that nobody else writes.
    std::uint32_t size = 4096;
    unsigned transactions = 1000;
    unsigned longest_burst = 128;
    sc_core::sc_time quantum;  ///< How far the tester may run ahead of the kernel.
    std::uint64_t seed = 1;
};

/// A blocking initiator that reads and writes random bursts, and checks each read against its own copy.
class MemoryTester : public sc_core::sc_module {
public:
    tlm_utils::simple_initiator_socket<MemoryTester> socket{"socket"};

    MemoryTester(const sc_core::sc_module_name& name, const MemoryTestSpec& spec);

    /// Transactions that came back with no error and, if reads, with the right data.
    [[nodiscard]] unsigned passed() const { return passed_; }

private:
    void run();
    bool check_one(sc_core::sc_time& ahead);

    MemoryTestSpec spec_;
    Random random_;
    SparseBytes copy_;
    tlm::tlm_generic_payload payload_;
    unsigned passed_ = 0;
};

}  // namespace weft
