#pragma once

#include <weft/core/bits.hpp>

namespace weft {

/// What the flit at the front of a lane needs in order to move.
struct Need {
    unsigned output;
    Mask vcs;        ///< Any one of these will do.
    bool allocated;  ///< It holds that virtual channel, and needs a credit.
};

}  // namespace weft
