#pragma once

#include <cstdint>

namespace weft {

/// Where a target lies in the initiators' address space, and which addresses it sees.
struct AddressRange {
    std::uint64_t base = 0;
    std::uint64_t size = 0;

    std::uint64_t target_base = 0;  ///< The address at which the target sees the range begin.
    bool is_absolute = false;
    unsigned way = 0;
    unsigned ways = 1;
    std::uint64_t grain = 1;

    /// The target sees the range from `address`, in place of 0.
    [[nodiscard]] AddressRange seen_at(std::uint64_t address) const {
        AddressRange range = *this;
        range.target_base = address;
        return range;
    }

    /// The target sees the initiator's own addresses.
    [[nodiscard]] AddressRange absolute() const {
        AddressRange range = *this;
        range.is_absolute = true;
        return range;
    }

    /// The range is dealt out to `count` targets in stripes of `bytes`, and this target is number `index`.
    /// Unless the range is absolute, the target sees its stripes with no gaps between them.
    [[nodiscard]] AddressRange interleaved(unsigned index, unsigned count, std::uint64_t bytes) const {
        AddressRange range = *this;
        range.way = index;
        range.ways = count;
        range.grain = bytes;
        return range;
    }
};

}  // namespace weft
