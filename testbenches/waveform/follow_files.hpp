#pragma once

#include <weft/waveform/hop_log.hpp>

#include "testbenches/waveform/follow_spec.hpp"

namespace weft {

/// Follows packets through a run, and writes their hop log and diagram at its end. Throws InputError.
class FollowFiles {
public:
    FollowFiles(Network& network, const FollowSpec& spec);

    void finish() const;

private:
    FollowSpec spec_;
    HopLog log_;
};

}  // namespace weft
