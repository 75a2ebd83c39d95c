#pragma once

#include <optional>

#include <weft/waveform/hop_log.hpp>

#include "testbenches/files/output_file.hpp"
#include "testbenches/waveform/follow_spec.hpp"

namespace weft {

/// Follows packets through a run, and writes their hop log and diagram at its end. Throws InputError.
class FollowFiles {
public:
    FollowFiles(Network& network, const FollowSpec& spec);

    void finish();

private:
    FollowSpec spec_;
    HopLog log_;
    std::optional<OutputFile> log_file_;
    std::optional<OutputFile> diagram_file_;
};

}  // namespace weft
