#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace weft {

/// Some state of a router or link that only its kind has, for the waveform.
struct Gauge {
    std::string name;
    int width;
    std::function<std::uint64_t()> read;
    bool is_mask = false;
};

}  // namespace weft
