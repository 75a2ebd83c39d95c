#pragma once

#include <bit>
#include <cstdint>

namespace weft {

using Mask = std::uint64_t;

inline constexpr unsigned mask_bits = 64;

/// The bit that stands for `index` in its word of a set.
constexpr Mask bit(unsigned index) {
    return Mask{1} << (index % mask_bits);
}

/// `count` bits, from 1 to 64, starting at bit `first`.
constexpr Mask bit_range(unsigned first, unsigned count) {
    return ~Mask{0} >> (mask_bits - count) << first;
}

/// All bits or none: for updates whose condition a branch predictor could not guess.
constexpr Mask all_if(bool condition) {
    return -static_cast<Mask>(condition);
}

constexpr unsigned words_for(unsigned bits) {
    return (bits + mask_bits - 1) / mask_bits;
}

/// The index of the lowest bit of a mask that is not empty.
constexpr unsigned lowest(Mask mask) {
    return static_cast<unsigned>(__builtin_ctzll(mask));
}

constexpr unsigned highest(Mask mask) {
    return (mask_bits - 1) ^ static_cast<unsigned>(__builtin_clzll(mask));
}

/// The first bit of a mask that is not empty, searching circularly from bit `start`.
constexpr unsigned first_from(Mask mask, unsigned start) {
    return (lowest(std::rotr(mask, static_cast<int>(start))) + start) % mask_bits;
}

/// Lets a range-for visit the indices of a mask's bits, lowest first.
class BitsOf {
public:
    explicit constexpr BitsOf(Mask mask) : rest_{mask} {}

    [[nodiscard]] constexpr BitsOf begin() const { return *this; }
    [[nodiscard]] static constexpr BitsOf end() { return BitsOf{0}; }
    constexpr unsigned operator*() const { return lowest(rest_); }
    constexpr void operator++() { rest_ &= rest_ - 1; }
    constexpr bool operator==(const BitsOf&) const = default;

private:
    Mask rest_;
};

}  // namespace weft
