#include "testbenches/tlm/memory_tester.hpp"

#include <utility>

#include "testbenches/tlm/access.hpp"

namespace weft {

MemoryTester::MemoryTester(const sc_core::sc_module_name& name, const MemoryTestSpec& spec)
    : sc_module{name}, spec_{spec}, random_{spec.seed, Random::Purpose::testbench, 0} {
    sc_core::sc_spawn([this] { run(); }, "run");
}

void MemoryTester::run() {
    sc_core::sc_time ahead;
    for (unsigned count = 0; count < spec_.transactions; ++count) {
        passed_ += check_one(ahead) ? 1 : 0;
        if (ahead > spec_.quantum) wait(std::exchange(ahead, sc_core::SC_ZERO_TIME));
    }
    wait(ahead);
}

bool MemoryTester::check_one(sc_core::sc_time& ahead) {
    const unsigned length = 1 + random_.below(std::min(spec_.longest_burst, spec_.size));
    const std::uint64_t address = spec_.base + random_.below(spec_.size - length + 1);
    const bool writes = random_.chance(0.5);
    std::vector<std::uint8_t> data(length);
    for (std::uint8_t& byte : data) byte = static_cast<std::uint8_t>(random_.below(256));
    if (writes) copy_.write(address, data.data(), length);

    prepare(payload_, writes ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND, address, data);
    socket->b_transport(payload_, ahead);

    std::vector<std::uint8_t> expected(length);
    copy_.read(address, expected.data(), length);
    return payload_.is_response_ok() && data == expected;
}

}  // namespace weft
