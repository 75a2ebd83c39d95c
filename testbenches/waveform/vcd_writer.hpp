#pragma once

#include <array>
#include <vector>

#include <weft/waveform/fabric_probe.hpp>

#include "testbenches/files/output_file.hpp"

namespace weft {

/// Writes a probe's changes as a value change dump of IEEE 1364. SystemC's own writer would compare every
/// signal at every step of time. Its layout is kept: one top scope, `SystemC`, and a scope for each module.
class VcdWriter {
public:
    /// Writes the declarations. `signals` have those of each module together.
    VcdWriter(OutputFile& file, const std::vector<FabricProbe::Signal>& signals);

    /// Signals are zero until they change. Times never fall.
    void write(Ticks time, const SignalValues& values);

    /// Marks the end of the waveform, and passes what is left to the file.
    void finish(Ticks time);

private:
    /// What follows the digits: a space for a vector, the code, and a new line. It is copied as one word.
    struct Ending {
        std::array<char, 6> text{};
        std::uint8_t size = 0;
        std::uint8_t first_text = 0;  ///< Where a table has the digits for a vector, or for a scalar.
    };

    void declare(const std::vector<FabricProbe::Signal>& signals);
    void write_first_values(const std::uint64_t* values);
    void write_time(Ticks time);
    void write_values(const SignalValues::Slot* first, const SignalValues::Slot* end,
                      const std::uint64_t* values);

    /// Where up to `bytes` more may go.
    char* room_for(std::size_t bytes);
    void add(std::string_view text);
    void flush();

    OutputFile& file_;
    std::vector<Ending> endings_;  ///< By slot.
    std::vector<char> buffer_;
    std::size_t used_ = 0;
    Ticks time_ = never;
};

}  // namespace weft
