#pragma once

#include <cmath>
#include <limits>

#include "platforms/run/run_spec.hpp"
#include "platforms/workers/outcome.hpp"

namespace weft {

inline constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

inline std::optional<double> known(double figure) {
    return std::isnan(figure) ? std::nullopt : std::optional{figure};
}

/// A figure by which designs are judged.
struct Measure {
    enum class Kind { latency, latency_p99, throughput, energy, power, area, time, saturation };

    std::string name;
    Kind kind = Kind::area;
    std::string device;  ///< Empty for the whole design.
    std::string_view unit;
    bool more_is_better = false;
    bool is_screened = false;  ///< Whether the fast level's figure is a guide to it.

    /// Lower is better.
    [[nodiscard]] double cost(double value) const { return more_is_better ? -value : value; }

    /// Reads a value with its unit, such as "2 us". Throws InputError.
    [[nodiscard]] double parse(const std::string& text) const;
};

/// Takes names such as "area" and "gpu.throughput". Throws InputError if `spec` has no such figure.
Measure measure_named(const std::string& name, const RunSpec& spec);

/// What one run says of a design.
struct Reading {
    std::vector<double> figures;  ///< One for each measure, which may be unknown.
    double attainment = unknown;  ///< The least share that any flow got of the bandwidth that it must have.
    std::string failure{};        ///< Empty where the run passed.
};

/// For an outcome that has a result.
Reading reading_of(const Outcome& outcome, const RunSpec& spec, const std::vector<Measure>& measures);

}  // namespace weft
