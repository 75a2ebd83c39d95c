#pragma once

#include <weft/device/device_type.hpp>

namespace weft::riscv {

DeviceType core_type();

// The devices of QEMU's virt board.
DeviceType console_type();
DeviceType finisher_type();
DeviceType clint_type();

}  // namespace weft::riscv
