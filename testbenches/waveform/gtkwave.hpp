#pragma once

#include <string>
#include <vector>

#include <weft/waveform/fabric_probe.hpp>

namespace weft {

/// A GTKWave save file that shows `signals` of a VCD file, in a group per module, from `start` on.
std::string gtkwave_layout(const std::string& vcd, const std::vector<FabricProbe::Signal>& signals,
                           const sc_core::sc_time& start, const sc_core::sc_time& period);

}  // namespace weft
