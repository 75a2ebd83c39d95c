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

/// An <svg> element, which is also a whole file. Channel N is the path with class "channel" and
/// data-channel="N", so that a page can colour it afresh.
std::string draw_svg(const Topology& topology, const Annotations& annotations);

/// A Graphviz graph. `neato -n` keeps the floor plan, and `dot` makes its own.
std::string draw_dot(const Topology& topology, const Annotations& annotations);

}  // namespace weft
