#pragma once

#include "platforms/sweep/saturation_search.hpp"
#include "platforms/workers/workers.hpp"

namespace weft {

/// What the analysis says of a curve.
struct Bounds {
    double throughput = 0;         ///< In flits per node and cycle.
    double zero_load_latency = 0;  ///< In cycles.
    bool is_strict = true;  ///< An adaptive routing may do better than the even split that this assumes.
};

/// Throws InputError for a run whose load cannot be set.
void require_variable_load(const RunSpec& spec);

/// The latency of one configuration against its load.
class Curve {
public:
    /// Any `rates` fix the points. Throws InputError.
    Curve(std::string name, RunSpec spec, std::vector<double> rates = {});

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const RunSpec& spec() const { return spec_; }

    /// Empty for a network that the analysis does not describe.
    [[nodiscard]] const std::optional<Bounds>& bounds() const { return forecast_.bounds; }

    [[nodiscard]] const std::vector<Probe>& points() const { return search_.points(); }
    [[nodiscard]] std::optional<double> saturation() const { return search_.saturation(); }
    [[nodiscard]] auto saturation_range() const { return search_.saturation_range(); }
    [[nodiscard]] const Outcome& zero_load() const { return search_.zero_load(); }

    /// The saturation load, or the highest load of all if even that does not saturate the network.
    [[nodiscard]] std::optional<double> carried_load() const;

    /// Why there is no curve, or nothing if there is one.
    [[nodiscard]] std::string fault() const;

    /// Does the runs of all the curves, side by side.
    static void measure(std::vector<Curve>& curves, Workers& workers, Countdown& countdown);

private:
    struct Forecast {
        std::optional<Bounds> bounds;
        double guess = 1;
        double top = 1;
        double nodes = 0;
        double graph_rate = 0;  ///< The mean load of a graph's flows at their own scale.
    };

    static Forecast forecast_for(const RunSpec& spec);
    [[nodiscard]] RunSpec spec_for(const Probe& probe) const;

    std::string name_;
    RunSpec spec_;
    Forecast forecast_;
    SaturationSearch search_;
};

}  // namespace weft
