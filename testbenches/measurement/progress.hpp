#pragma once

#include <functional>
#include <string_view>

#include <weft/core/types.hpp>

namespace weft {

/// Where a run stands.
struct Progress {
    std::string_view phase;
    Cycle cycle;
    std::uint64_t delivered;
};

using ProgressListener = std::function<void(const Progress&)>;

}  // namespace weft
