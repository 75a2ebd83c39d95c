#include <weft/tlm/address_map.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>

namespace weft {
namespace {

std::uint64_t last_of(const AddressRange& range) {
    return range.base + (range.size - 1);
}

void check(const AddressRange& range) {
    const auto require = [](bool holds, const std::string& fault) {
        if (!holds) throw InputError{fault};
    };
    require(range.size != 0, "its address range is empty; give a base and a size");
    require(range.ways != 0 && range.ways <= limits::nodes && range.way < range.ways,
            fmt::format("it is way {} of {}; interleave 1 to {} ways and count them from 0", range.way,
                        range.ways, limits::nodes));
    require(std::has_single_bit(range.grain),
            fmt::format("its interleaving grain is {} bytes; use a power of two", range.grain));
    require(range.size % range.grain == 0 && range.size / range.grain % range.ways == 0,
            fmt::format("its size {:#x} is not a multiple of {} ways of {} bytes; round the size", range.size,
                        range.ways, range.grain));
    require(last_of(range) >= range.base && range.size / range.ways - 1 <= ~range.target_base,
            "its address range runs past the top of the 64-bit space; lower the base or the size");
    require(!range.is_absolute || range.target_base == 0,
            "its address range is both absolute and seen at another address; choose one");
}

bool collide(const AddressRange& a, const AddressRange& b) {
    if (last_of(a) < b.base || last_of(b) < a.base) return false;
    return a.base != b.base || a.size != b.size || a.ways != b.ways || a.grain != b.grain || a.way == b.way;
}

std::string describe(const std::string& name, const AddressRange& range) {
    const std::string stripes = fmt::format(", way {} of {} by {} bytes", range.way, range.ways, range.grain);
    return fmt::format("{} ({:#x} to {:#x}{})", name, range.base, last_of(range),
                       range.ways == 1 ? "" : stripes);
}

}  // namespace

void AddressMap::add(const AddressRange& range, unsigned target, const std::string& name) {
    at_place(name, [&] { check(range); });
    for (const Entry& entry : entries_) {
        if (!collide(entry.range, range)) continue;
        throw InputError{fmt::format("{} overlaps {}; move or shrink one of them", describe(name, range),
                                     describe(entry.name, entry.range))};
    }
    Region& region = region_for(range);
    if (range.ways == 1) {
        region.target = target;
        region.shift = range.is_absolute ? 0 : range.target_base - range.base;
    } else {
        region.ways.resize(range.ways, Destination::unmapped);
        region.ways[range.way] = static_cast<unsigned>(entries_.size());
        region.grain_bits = std::countr_zero(range.grain);
        region.by_ways = Divider{range.ways};
    }
    entries_.push_back({range, target, name});
}

/// The region of the range's other ways, or else a new one that is cut out of a gap.
AddressMap::Region& AddressMap::region_for(const AddressRange& range) {
    const auto begin_region_at = [this](std::uint64_t address) {
        const auto next = std::ranges::upper_bound(starts_, address) - starts_.begin();
        if (starts_[next - 1] == address) return next - 1;
        Region rest;
        rest.block = {address, std::exchange(regions_[next - 1].block.last, address - 1)};
        regions_.insert(regions_.begin() + next, rest);
        starts_.insert(starts_.begin() + next, address);
        return next;
    };
    begin_region_at(last_of(range) + 1);
    return regions_[begin_region_at(range.base)];
}

Destination AddressMap::decode_stripe(const Region& region, std::uint64_t address) const {
    const std::uint64_t offset = address - region.block.first;
    const std::uint64_t mask = (std::uint64_t{1} << region.grain_bits) - 1;
    const std::uint64_t stripe = offset >> region.grain_bits;
    const std::uint64_t row = region.by_ways.quotient(stripe);
    const Interval block{address - (offset & mask), address - (offset & mask) + mask};
    const unsigned index = region.ways[stripe - row * region.ways.size()];
    if (index == Destination::unmapped) return {Destination::unmapped, address, block};
    const Entry& entry = entries_[index];
    const std::uint64_t packed = entry.range.target_base + (row << region.grain_bits | (offset & mask));
    return {entry.target, entry.range.is_absolute ? address : packed, block};
}

std::vector<Interval> AddressMap::aliases(unsigned target, Interval seen) const {
    std::vector<Interval> found;
    for (const Entry& entry : entries_) {
        if (entry.target != target) continue;
        const AddressRange& range = entry.range;
        const Interval window =
            range.is_absolute ? Interval{range.base, last_of(range)}
                              : Interval{range.target_base, range.target_base + range.size / range.ways - 1};
        const auto outside = [&](std::uint64_t address) {
            if (range.is_absolute) return address;
            const std::uint64_t offset = address - range.target_base;
            return range.base + (offset / range.grain * range.ways + range.way) * range.grain +
                   offset % range.grain;
        };
        const Interval both{std::max(seen.first, window.first), std::min(seen.last, window.last)};
        if (both.first <= both.last) found.push_back({outside(both.first), outside(both.last)});
    }
    return found;
}

}  // namespace weft
