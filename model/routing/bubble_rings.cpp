#include <weft/routing/bubble_rings.hpp>

#include <algorithm>

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

namespace weft {
namespace {

/// Why bubbles cannot keep this network from deadlock, or nothing.
const char* obstacle(const NetworkSpec& spec, const Topology& topology) {
    if (!moves_whole_packets(spec)) return "counts whole packets; use --flow-control cut-through";
    if (!topology.grid.wraps && topology.kind != "uniring")
        return "is for a ring, uniring or torus; leave it out";
    const std::string routing = lower_case(spec.routing.empty() ? topology.usual_routing : spec.routing);
    if (routing != topology.usual_routing && routing != "xy" && routing != "yx") {
        return "needs routes that finish one ring before the next; leave out --routing";
    }
    if (spec.has_faults() || spec.recovery) return "cannot go round faults or recover; use dateline";
    return nullptr;
}

}  // namespace

bool moves_whole_packets(const NetworkSpec& spec) {
    return spec.flow.control == FlowControl::cut_through ||
           spec.flow.control == FlowControl::store_and_forward;
}

bool uses_bubbles(const NetworkSpec& spec, const Topology& topology) {
    const char* const why_not = obstacle(spec, topology);
    if (spec.ring_channels == RingChannels::bubble) {
        if (why_not != nullptr) throw InputError{std::string{"network.ring_channels: bubble "} + why_not};
        return true;
    }
    if (why_not != nullptr || spec.ring_channels != RingChannels::dateline || spec.vcs != 1) return false;
    // In smaller rings no route takes two hops, and nothing is needed.
    return topology.grid.wraps ? std::ranges::max(topology.grid.sizes) > 3 : topology.nodes() > 2;
}

std::vector<std::optional<unsigned>> along_rings(const Topology& topology, const RouterShape& shape) {
    std::vector<std::optional<unsigned>> outputs(shape.inputs);
    if (!topology.grid.wraps) {
        for (unsigned input = 1; input < shape.inputs; ++input) outputs[input] = input;
        return outputs;
    }
    for (unsigned dimension = 0; dimension < topology.grid.sizes.size(); ++dimension) {
        for (const bool down : {false, true}) {
            const unsigned input = topology.grid.port(dimension, !down);
            outputs[input] = topology.grid.port(dimension, down);
        }
    }
    return outputs;
}

}  // namespace weft
