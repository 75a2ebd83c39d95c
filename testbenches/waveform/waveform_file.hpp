#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <weft/config/settings.hpp>
#include <weft/fabric/network.hpp>
#include <weft/waveform/fabric_probe.hpp>

#include "testbenches/waveform/waveform_spec.hpp"

namespace weft {

/// Writes a window of a run to a VCD file, with a GTKWave save file beside it. Until finish() it writes to a
/// draft, so that a run that fails leaves any earlier waveform as it was.
class WaveformFile : public sc_core::sc_module {
public:
    /// Throws InputError, also where the file cannot be written.
    WaveformFile(const sc_core::sc_module_name& name, Network& network, const WaveformSpec& spec);
    ~WaveformFile() override;

    /// `cycles` is the length of the run.
    void finish(Cycle cycles);

private:
    void open();
    void close();
    [[nodiscard]] std::string draft() const { return draft_stem_ + ".vcd"; }

    WaveformSpec spec_;
    std::string draft_stem_;
    FabricProbe probe_;
    sc_core::sc_time period_;
    sc_core::sc_time start_time_;
    sc_core::sc_event open_;
    sc_core::sc_event start_;
    sc_core::sc_event end_;
    sc_core::sc_trace_file* file_ = nullptr;
};

}  // namespace weft
