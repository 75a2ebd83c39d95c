#pragma once

#include <string>
#include <vector>

#include <weft/tlm/address_range.hpp>
#include <weft/tlm/divider.hpp>

namespace weft {

/// Addresses from `first` to `last`, both included.
struct Interval {
    std::uint64_t first = 0;
    std::uint64_t last = ~std::uint64_t{0};
};

/// Where an address leads.
struct Destination {
    static constexpr unsigned unmapped = ~0U;

    unsigned target = unmapped;
    std::uint64_t address = 0;  ///< As the target sees it.
    Interval block;             ///< The range, stripe or gap around the address, as initiators see it.
};

/// Which target, by number, answers at each address.
class AddressMap {
public:
    /// Throws InputError for a range that is malformed or overlaps another.
    void add(const AddressRange& range, unsigned target, const std::string& name);

    [[nodiscard]] Destination decode(std::uint64_t address) const {
        // A binary search with no branch to mispredict.
        std::size_t index = 0;
        for (std::size_t count = starts_.size(); count > 1; count -= count / 2) {
            index += starts_[index + count / 2] <= address ? count / 2 : 0;
        }
        const Region& region = regions_[index];
        if (!region.ways.empty()) return decode_stripe(region, address);
        return {region.target, address + region.shift, region.block};
    }

    /// For each of a target's ranges, an interval that covers all that it sees within `seen`.
    [[nodiscard]] std::vector<Interval> aliases(unsigned target, Interval seen) const;

private:
    struct Entry {
        AddressRange range;
        unsigned target;
        std::string name;
    };

    /// Regions cover the address space: each is a gap, one target's range, or an interleaved range.
    struct Region {
        Interval block;
        unsigned target = Destination::unmapped;
        std::uint64_t shift = 0;
        std::vector<unsigned> ways;  ///< If interleaved, each way's entry.
        unsigned grain_bits = 0;
        Divider by_ways{1};
    };

    [[nodiscard]] Destination decode_stripe(const Region& region, std::uint64_t address) const;
    Region& region_for(const AddressRange& range);

    std::vector<Entry> entries_;
    std::vector<Region> regions_{1};
    std::vector<std::uint64_t> starts_{0};  ///< Of the regions.
};

}  // namespace weft
