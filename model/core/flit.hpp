#pragma once

#include <cstdint>

namespace weft {

/// A packet's place in the PacketTable.
using PacketHandle = std::uint32_t;

struct alignas(8) Flit {
    PacketHandle packet;
    std::uint32_t behind;  ///< How many of its packet's flits follow it.

    [[nodiscard]] bool is_tail() const { return behind == 0; }
};

}  // namespace weft
