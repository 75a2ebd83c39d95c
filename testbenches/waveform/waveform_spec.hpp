#pragma once

#include <optional>
#include <string>
#include <vector>

#include <weft/config/settings.hpp>
#include <weft/core/types.hpp>

namespace weft {

struct WaveformSpec {
    std::string file;
    std::vector<RouterId> routers;  ///< Empty for all.
    Cycle from = 0;
    std::optional<Cycle> to;
};

Settings waveform_settings(WaveformSpec& spec);

}  // namespace weft
