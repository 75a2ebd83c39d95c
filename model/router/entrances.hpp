#pragma once

#include <weft/core/types.hpp>
#include <weft/router/input_buffers.hpp>
#include <weft/router/output_vcs.hpp>

namespace weft {

/// A way into the buffers of an input port.
struct FlitEntrance {
    FifoRow fifos;  ///< By virtual channel.
    Cycle latency = 0;
};

/// A way to the credit counters of an output port.
struct CreditEntrance {
    Credits* counters = nullptr;
    Cycle latency = 0;
};

/// What a flit needs to leave its lane, looked up once for its packet. It shares a cache line with the FIFO.
struct WayOut {
    // None unless all the router's neighbours grant entrances. Delays count from the grant of the switch.
    FlitFifo* far_fifo = nullptr;
    Credits* far_credits = nullptr;
    std::uint16_t flit_delay = 0;
    std::uint16_t credit_delay = 0;

    std::uint16_t output = 0;
    std::uint16_t output_vc = 0;
    Flit
        flit{};  ///< The next to leave. A packet's flits differ only in number, so its slot need not be read.
};

}  // namespace weft
