#pragma once

#include <weft/device/device_type.hpp>

namespace weft {

/// The types that come with Weft.
DeviceTypes built_in_device_types();

DeviceType memory_type();
DeviceType dram_type();
DeviceType dma_type();
DeviceType traffic_type();
DeviceType atp_type();
DeviceType replay_type();

}  // namespace weft
