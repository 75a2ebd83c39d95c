#include "testbenches/devices/device_types.hpp"

#include "testbenches/riscv/device_types.hpp"

namespace weft {

DeviceTypes built_in_device_types() {
    return {riscv::core_type(),  riscv::console_type(), riscv::finisher_type(),
            riscv::clint_type(), memory_type(),         dram_type(),
            dma_type(),          traffic_type(),        atp_type(),
            replay_type()};
}

}  // namespace weft
