#pragma once

#include <optional>
#include <vector>

#include <weft/router/output_vcs.hpp>

namespace weft {

/// Bubble flow control for one router. A buffer on a ring is some slots of one packet each. A packet needs a
/// free slot to go on along its ring, and two to enter one, so that no ring ever fills.
class Bubbles {
public:
    /// `along_ring` has for each input the output that goes on along its ring, if any.
    Bubbles(std::vector<std::optional<unsigned>> along_ring, unsigned outputs, unsigned vcs, unsigned depth,
            unsigned slots);

    /// Those of `vcs`, which no packet holds, that a packet in `input` and `input_vc` may take.
    Mask usable(unsigned input, unsigned input_vc, unsigned output, Mask vcs, const OutputVcs& credits);

    void take_slot(unsigned output, unsigned vc, unsigned flits);

private:
    /// The packets whose last credit is still out, oldest first.
    struct Buffer {
        std::vector<unsigned> lengths;
        unsigned flits = 0;
    };

    std::vector<std::optional<unsigned>> along_ring_;
    std::vector<bool> on_ring_;    ///< By output.
    std::vector<Buffer> buffers_;  ///< By output and virtual channel.
    unsigned vcs_;
    unsigned depth_;
    unsigned slots_;
};

}  // namespace weft
