#pragma once

#include <string>
#include <vector>

#include <weft/topology/topology.hpp>

/// Pictures of a network, from its floor plan.
namespace weft {

/// What a picture says beside the topology. Any text is safe.
struct Annotations {
    std::string title;
    std::vector<std::string> node_names;  ///< By node, or empty.
    std::vector<double> loads;            ///< By channel, or empty. They colour the channels.
    std::string load_label;               ///< Says what the loads are.
};

/// Text as XML holds it, which is also how Graphviz's HTML labels do.
std::string escaped(const std::string& text);

/// A <text> element. Any `attributes` start with a space.
std::string text_at(Point at, std::string_view attributes, const std::string& markup);

/// An <svg> element, which is also a whole file. Channel N is the path with class "channel" and
/// data-channel="N", so that a page can colour it afresh.
std::string draw_svg(const Topology& topology, const Annotations& annotations);

/// A Graphviz graph. `neato -n` keeps the floor plan, and `dot` makes its own.
std::string draw_dot(const Topology& topology, const Annotations& annotations);

}  // namespace weft
