#pragma once

#include <vector>

namespace weft {

enum class FlowControl {
    wormhole,
    cut_through,
    store_and_forward,
    circuit,
    deflection,
    minbd,
    drop,
    handshake
};

/// Whether packets wait in the routers' virtual channels.
constexpr bool is_buffered(FlowControl control) {
    return control == FlowControl::wormhole || control == FlowControl::cut_through ||
           control == FlowControl::store_and_forward || control == FlowControl::handshake;
}

/// Slows a source down while its way into the network is often blocked.
struct ThrottleSpec {
    double rate = 1;          ///< Flits per cycle while throttled; 1 for no throttling.
    double threshold = 0.25;  ///< The share of recent cycles in which the source was blocked.
};

/// How packets move from router to router.
struct FlowSpec {
    FlowControl control = FlowControl::wormhole;
    unsigned side_buffer = 4;   ///< In flits.
    unsigned circuit_hold = 0;  ///< In cycles.
    ThrottleSpec throttle;
    double congestion_threshold = 0.6;   ///< The share of a buffer past which dyad routing adapts.
    std::vector<FlowControl> planes;     ///< Of each physical network; empty for a single one.
    std::vector<unsigned> class_planes;  ///< The physical network of each traffic class.
};

}  // namespace weft
