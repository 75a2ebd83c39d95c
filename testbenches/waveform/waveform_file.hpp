#pragma once

#include <vector>

#include <weft/fabric/network.hpp>
#include <weft/waveform/fabric_probe.hpp>

#include "testbenches/files/output_file.hpp"
#include "testbenches/waveform/vcd_writer.hpp"
#include "testbenches/waveform/waveform_spec.hpp"

namespace weft {

/// Writes a window of a run to a VCD file, with a GTKWave save file beside it. Until finish() it writes to a
/// draft, so that a run that fails leaves any earlier waveform as it was.
class WaveformFile : public sc_core::sc_module {
public:
    /// Throws InputError, also where the file cannot be written.
    WaveformFile(const sc_core::sc_module_name& name, Network& network, const WaveformSpec& spec);

    /// `cycles` is the length of the run.
    void finish(Cycle cycles);

private:
    WaveformSpec spec_;
    Timebase clock_;
    FabricProbe probe_;
    OutputFile file_;
    OutputFile layout_;
    VcdWriter writer_;
    sc_core::sc_event start_;
    sc_core::sc_event end_;
};

}  // namespace weft
