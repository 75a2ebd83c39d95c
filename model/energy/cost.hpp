#pragma once

namespace weft {

/// What a network used in a span of time, in joules.
struct Energy {
    double buffers = 0;
    double crossbars = 0;
    double allocators = 0;
    double routing = 0;
    double links = 0;
    double leakage = 0;

    double seconds = 0;
    double flits = 0;  ///< Delivered in that time.

    [[nodiscard]] double dynamic() const { return buffers + crossbars + allocators + routing + links; }
    [[nodiscard]] double joules() const { return dynamic() + leakage; }
    [[nodiscard]] double watts() const { return joules() / seconds; }
};

/// In square millimetres.
struct Area {
    double buffers = 0;
    double crossbars = 0;
    double allocators = 0;
    double links = 0;  ///< Of metal, which may run above other parts.

    [[nodiscard]] double mm2() const { return buffers + crossbars + allocators + links; }
};

}  // namespace weft
