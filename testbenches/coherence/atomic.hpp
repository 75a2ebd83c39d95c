#pragma once

#include <algorithm>
#include <cstdint>

namespace weft::coherence {

/// The operations on a word that nothing can come between. The values are RISC-V's.
enum class Atomic : std::uint8_t {
    add = 0,
    swap = 1,
    load_reserved = 2,
    store_conditional = 3,
    bit_xor = 4,
    bit_or = 8,
    bit_and = 12,
    min = 16,
    max = 20,
    min_unsigned = 24,
    max_unsigned = 28,
};

/// What an operation leaves in a word that held `old`.
constexpr std::uint32_t apply(Atomic operation, std::uint32_t old, std::uint32_t operand) {
    const bool less = static_cast<std::int32_t>(old) < static_cast<std::int32_t>(operand);
    switch (operation) {
        case Atomic::add:
            return old + operand;
        case Atomic::bit_xor:
            return old ^ operand;
        case Atomic::bit_or:
            return old | operand;
        case Atomic::bit_and:
            return old & operand;
        case Atomic::min:
            return less ? old : operand;
        case Atomic::max:
            return less ? operand : old;
        case Atomic::min_unsigned:
            return std::min(old, operand);
        case Atomic::max_unsigned:
            return std::max(old, operand);
        default:
            return operand;
    }
}

}  // namespace weft::coherence
