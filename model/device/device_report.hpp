#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <vector>

namespace weft {

/// What a device adds to the result. Each figure is in the JSON under devices.NAME, and in the text.
struct DeviceReport {
    struct Figure {
        std::string key;
        double value;
        std::string unit;

        [[nodiscard]] bool is_whole() const { return value == std::floor(value) && std::abs(value) < 0x1p63; }
    };

    void add(std::string key, double value, std::string unit) {
        figures.push_back({std::move(key), value, std::move(unit)});
    }

    std::vector<Figure> figures;
    bool has_requirement = false;     ///< Whether it checks one of its own, and so can pass.
    std::vector<std::string> misses;  ///< Each fails the run for a reason of timing, such as "12 underruns".
    std::vector<std::string> faults;  ///< Each fails the run for any other reason, such as wrong data.
    std::optional<double> busy;       ///< For a target, the share of the run in which it could take no more.
    std::optional<double> requested;  ///< For an initiator, the bytes per second that it wanted.
};

}  // namespace weft
