#pragma once

#include <vector>

#include <weft/waveform/fabric_probe.hpp>
#include <weft/waveform/sampler.hpp>

namespace weft {

/// Has `sampler` watch the `chosen` routers of a fabric with their links and interfaces, and adds their
/// signals to `signals`.
void list_signals(Fabric& fabric, const std::vector<bool>& chosen, Sampler& sampler,
                  std::vector<FabricProbe::Signal>& signals);

}  // namespace weft
