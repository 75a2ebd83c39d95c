#pragma once

#include <optional>

#include <weft/config/settings.hpp>
#include <weft/core/types.hpp>

namespace weft {

struct MeasurementSpec {
    std::optional<Cycle> warmup;
    std::optional<Cycle> cycles;
    double precision = 0.01;
};

Settings measurement_settings(MeasurementSpec& spec);

}  // namespace weft
