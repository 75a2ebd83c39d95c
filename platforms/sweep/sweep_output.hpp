#pragma once

#include <nlohmann/json_fwd.hpp>

#include "platforms/cli/text_table.hpp"
#include "platforms/sweep/curve.hpp"

namespace weft {

using Curves = std::vector<Curve>;

/// The result as docs/sweeps.md describes it.
nlohmann::ordered_json sweep_json(const Curves& curves);

/// The points, a plot and the saturation loads, for a terminal.
std::string sweep_text(const Curves& curves);

TextTable points_table(const Curve& curve);

/// Where it saturates, against its bound.
std::string verdict_of(const Curve& curve);

std::string sweep_csv(const Curves& curves);
std::string sweep_svg(const Curves& curves);

/// A plot's axis, from 0 to a round number.
struct Axis {
    explicit Axis(double most);

    [[nodiscard]] double end() const { return step * steps; }

    double step;
    int steps;
};

struct PlotAxes {
    Axis load;
    Axis latency;
};

/// They hold the bend of each curve. Latencies far past saturation are off the top.
PlotAxes axes_for(const Curves& curves);

}  // namespace weft
