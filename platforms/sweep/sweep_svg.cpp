#include <array>

#include "platforms/analyze/drawing.hpp"
#include "platforms/sweep/sweep_output.hpp"

namespace weft {
namespace {

constexpr double left = 64;
constexpr double top = 16;
constexpr double width = 640;
constexpr double height = 360;
constexpr double legend_top = top + height + 64;
constexpr double legend_line = 20;

constexpr std::array colours{"#1f77b4", "#d62728", "#2ca02c", "#9467bd", "#ff7f0e", "#17becf",
                             "#8c564b", "#e377c2", "#7f7f7f", "#bcbd22", "#000000", "#393b79"};

Point place(const PlotAxes& axes, double load, double latency) {
    return {left + load / axes.load.end() * width, top + (1 - latency / axes.latency.end()) * height};
}

std::string line(const std::vector<Point>& points, std::string_view attributes) {
    std::string list;
    for (const Point& point : points) list += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
    return fmt::format("<polyline points=\"{}\" fill=\"none\" {}/>\n", trimmed(list), attributes);
}

std::string grid(const PlotAxes& axes) {
    constexpr std::string_view faint = R"(stroke="#ddd")";
    constexpr std::string_view centred = R"( text-anchor="middle")";
    std::string svg;
    for (int step = 0; step <= axes.load.steps; ++step) {
        const Point foot = place(axes, step * axes.load.step, 0);
        svg += line({foot, {foot.x, top}}, faint);
        svg += text_at({foot.x, foot.y + 18}, centred, fmt::format("{:g}", step * axes.load.step));
    }
    for (int step = 0; step <= axes.latency.steps; ++step) {
        const Point start = place(axes, 0, step * axes.latency.step);
        svg += line({start, {left + width, start.y}}, faint);
        svg += text_at({left - 8, start.y + 4}, R"( text-anchor="end")",
                       fmt::format("{:g}", step * axes.latency.step));
    }
    svg += text_at({left + width / 2, top + height + 40}, centred,
                   "Offered load, flits per node per cycle. Dashed lines are analytic bounds.");
    return svg + text_at({-top - height / 2, 18}, fmt::format("{} transform=\"rotate(-90)\"", centred),
                         "Mean latency, cycles");
}

std::string drawn(const Curve& curve, const PlotAxes& axes, std::string_view colour) {
    std::string svg =
        fmt::format("<g class=\"curve\" clip-path=\"url(#plot)\" stroke=\"{0}\" fill=\"{0}\">\n", colour);
    if (const std::optional<Bounds>& bounds = curve.bounds()) {
        const Point corner = place(axes, bounds->throughput, bounds->zero_load_latency);
        svg += line({{left, corner.y}, corner, {corner.x, top}}, R"(class="bound" stroke-dasharray="5 4")");
    }
    std::vector<Point> points;
    for (const Probe& point : curve.points()) {
        if (!point.outcome.latency) continue;
        points.push_back(place(axes, point.rate, *point.outcome.latency));
        svg += fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"2.5\"/>\n", points.back().x,
                           points.back().y);
    }
    return svg + line(points, R"(stroke-width="2")") + "</g>\n";
}

}  // namespace

std::string sweep_svg(const Curves& curves) {
    const PlotAxes axes = axes_for(curves);
    std::string svg = fmt::format(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" "
        "font-family=\"sans-serif\" font-size=\"13\">\n<rect width=\"100%\" height=\"100%\" "
        "fill=\"white\"/>\n"
        "<clipPath id=\"plot\"><rect width=\"100%\" y=\"{2}\" height=\"100%\"/></clipPath>\n",
        left + width + 24, legend_top + legend_line * static_cast<double>(curves.size()), top - 3);
    svg += grid(axes);
    for (std::size_t i = 0; i < curves.size(); ++i) {
        const char* colour = colours.at(i % colours.size());
        const double y = legend_top + legend_line * static_cast<double>(i);
        const std::optional<double> saturation = curves[i].saturation();
        svg += drawn(curves[i], axes, colour);
        svg += line({{left, y}, {left + 24, y}}, fmt::format(R"(stroke="{}" stroke-width="3")", colour));
        svg += text_at({left + 32, y + 4}, "",
                       escaped(curves[i].name()) +
                           (saturation ? fmt::format(": saturates at {:.3g}", *saturation) : ""));
    }
    return svg + "</svg>\n";
}

}  // namespace weft
