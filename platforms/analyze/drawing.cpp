#include "platforms/analyze/drawing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "platforms/analyze/sketch.hpp"

namespace weft {
namespace {

constexpr double header = 56;
constexpr double room_for_names = 60;

double highest_load(const Annotations& annotations) {
    return annotations.loads.empty() ? 0 : std::ranges::max(annotations.loads);
}

std::string channel_colour(const Annotations& annotations, std::size_t channel, double highest) {
    return highest == 0 ? "#6b7c8f" : heat_colour(annotations.loads[channel] / highest);
}

std::string node_name(const Annotations& annotations, NodeId node) {
    return node < annotations.node_names.size() ? escaped(annotations.node_names[node]) : "";
}

std::string legend(const Annotations& annotations) {
    constexpr int steps = 12;
    constexpr int step_width = 10;
    const double highest = highest_load(annotations);
    if (highest == 0) return {};
    std::string svg = text_at({12, 47}, "", "0");
    for (int step = 0; step < steps; ++step) {
        svg += fmt::format("<rect x=\"{}\" y=\"38\" width=\"{}\" height=\"10\" fill=\"{}\"/>\n",
                           24 + step * step_width, step_width, heat_colour(step / (steps - 1.0)));
    }
    return svg + text_at({30 + steps * step_width, 47}, "",
                         fmt::format("{:.4g} {}", highest, escaped(annotations.load_label)));
}

/// The curve, and half an arrowhead on its right.
std::string path_of(const Stroke& stroke) {
    const double heading = std::atan2(stroke.to.y - stroke.control.y, stroke.to.x - stroke.control.x) - 0.5;
    return fmt::format("M{:.1f} {:.1f}Q{:.1f} {:.1f} {:.1f} {:.1f}l{:.1f} {:.1f}", stroke.from.x,
                       stroke.from.y, stroke.control.x, stroke.control.y, stroke.to.x, stroke.to.y,
                       -7 * std::cos(heading), -7 * std::sin(heading));
}

std::string channels(const Topology& topology, const Sketch& sketch, const Annotations& annotations) {
    const double highest = highest_load(annotations);
    std::vector<std::size_t> order(topology.channels.size());
    std::iota(order.begin(), order.end(), 0);
    if (highest != 0)
        std::ranges::stable_sort(order, {}, [&](std::size_t i) { return annotations.loads[i]; });
    std::string svg = "<g fill=\"none\" stroke-width=\"1.8\" stroke-linejoin=\"round\">\n";
    for (const std::size_t i : order) {
        svg += fmt::format(
            "<path class=\"channel\" data-channel=\"{}\" stroke=\"{}\" "
            "d=\"{}\"><title>{}-{}{}</title></path>\n",
            i, channel_colour(annotations, i, highest), path_of(sketch.channels[i]),
            topology.channels[i].from.router, topology.channels[i].to.router,
            highest == 0 ? "" : fmt::format(": {:.4g}", annotations.loads[i]));
    }
    return svg + "</g>\n";
}

std::string routers_and_nodes(const Sketch& sketch, const Annotations& annotations) {
    constexpr double side = Sketch::router_side;
    constexpr double baseline = 3.5;
    std::string shapes = "<g stroke=\"#2b3a4a\" fill=\"#e9eef4\">\n";
    std::string labels = "<g text-anchor=\"middle\" font-size=\"10\">\n";
    for (RouterId router = 0; router < sketch.routers.size(); ++router) {
        const Point at = sketch.routers[router];
        const double height = sketch.router_heights[router];
        shapes += fmt::format(
            "<rect class=\"router\" x=\"{:.1f}\" y=\"{:.1f}\" width=\"{}\" height=\"{}\" rx=\"3\"/>\n",
            at.x - side / 2, at.y - height / 2, side, height);
        labels += text_at({at.x, at.y + baseline}, "", std::to_string(router));
    }
    for (const NodeMark& mark : sketch.nodes) {
        if (!mark.on_router) {
            shapes +=
                fmt::format("<circle class=\"node\" cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"{}\" fill=\"white\"/>\n",
                            mark.at.x, mark.at.y, Sketch::node_radius);
            labels +=
                text_at({mark.at.x, mark.at.y + baseline}, " font-size=\"9\"", std::to_string(mark.node));
        }
        if (const std::string name = node_name(annotations, mark.node); !name.empty())
            labels += text_at({mark.at.x + 9, mark.at.y + side}, R"( text-anchor="start" font-weight="bold")",
                              name);
    }
    return shapes + "</g>\n" + labels + "</g>\n";
}

}  // namespace

std::string escaped(const std::string& text) {
    std::string result;
    for (const char letter : text) {
        if (std::string_view{"<>&\"'\\"}.find(letter) != std::string_view::npos) {
            result += fmt::format("&#{};", static_cast<int>(letter));
        } else {
            result += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
        }
    }
    return result;
}

std::string text_at(Point at, std::string_view attributes, const std::string& markup) {
    return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\"{}>{}</text>\n", at.x, at.y, attributes, markup);
}

std::string draw_svg(const Topology& topology, const Annotations& annotations) {
    const Sketch sketch = sketch_of(topology);
    const double width = std::max({sketch.size.x + (annotations.node_names.empty() ? 0 : room_for_names),
                                   24 + 9.0 * static_cast<double>(annotations.title.size()),
                                   200 + 7.0 * static_cast<double>(annotations.load_label.size())});
    std::string svg = fmt::format(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0:.0f}\" height=\"{1:.0f}\" viewBox=\"0 0 "
        "{0:.0f} {1:.0f}\" "
        "font-family=\"sans-serif\" font-size=\"12\" fill=\"#1c2733\">\n"
        "<rect width=\"{0:.0f}\" height=\"{1:.0f}\" fill=\"white\"/>\n",
        width, sketch.size.y + header);
    svg += text_at({12, 24}, " font-size=\"15\"", escaped(annotations.title)) + legend(annotations);
    svg +=
        fmt::format("<g transform=\"translate(0 {})\">\n<path stroke=\"#b4bcc5\" fill=\"none\" d=\"", header);
    for (const NodeMark& mark : sketch.nodes)
        svg +=
            fmt::format("M{:.1f} {:.1f}L{:.1f} {:.1f}", mark.at.x, mark.at.y, mark.router.x, mark.router.y);
    svg += "\"/>\n";
    return svg + channels(topology, sketch, annotations) + routers_and_nodes(sketch, annotations) +
           "</g>\n</svg>\n";
}

std::string draw_dot(const Topology& topology, const Annotations& annotations) {
    const Sketch sketch = sketch_of(topology);
    const auto position = [&](Point at) {
        return fmt::format("pos=\"{:.1f},{:.1f}\"", at.x, sketch.size.y - at.y);
    };
    std::string dot = fmt::format(
        "digraph network {{\n  label=<{} >; labelloc=t; rankdir=LR;\n"
        "  node [fontsize=10, width=0.3, height=0.3, margin=0.02];\n  edge [arrowsize=0.5];\n",
        escaped(annotations.title));
    for (RouterId router = 0; router < sketch.routers.size(); ++router)
        dot += fmt::format("  r{0} [shape=box, label=\"{0}\", {1}];\n", router,
                           position(sketch.routers[router]));
    for (NodeId node = 0; const NodeMark& mark : sketch.nodes) {
        if (mark.node != node) continue;
        const Terminal& terminal = topology.terminals[node];
        const double aside = mark.on_router ? Sketch::router_side : 0;
        dot += fmt::format(
            "  n{0} [shape=ellipse, label=<{0} {1}>, {2}];\n  n{0} -> r{3} [color=gray];\n  r{4} -> n{0} "
            "[color=gray];\n",
            node, node_name(annotations, node), position({mark.at.x + aside, mark.at.y + aside}),
            terminal.injection.router, terminal.ejection.router);
        ++node;
    }
    const double highest = highest_load(annotations);
    for (std::size_t i = 0; i < topology.channels.size(); ++i) {
        dot += fmt::format("  r{} -> r{} [color=\"{}\"];\n", topology.channels[i].from.router,
                           topology.channels[i].to.router, channel_colour(annotations, i, highest));
    }
    return dot + "}\n";
}

}  // namespace weft
