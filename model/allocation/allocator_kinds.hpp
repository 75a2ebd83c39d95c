#pragma once

#include <weft/config/network_spec.hpp>

namespace weft {

/// Whether it has a choice of arbiters.
constexpr bool is_separable(AllocatorKind kind) {
    return kind == AllocatorKind::input_first || kind == AllocatorKind::output_first;
}

constexpr bool is_wavefront(AllocatorKind kind) {
    return kind == AllocatorKind::wavefront || kind == AllocatorKind::rotating_wavefront;
}

constexpr bool heeds_ranks(AllocatorKind kind) {
    return is_separable(kind) || is_wavefront(kind);
}

constexpr bool takes_passes(AllocatorKind kind) {
    return is_separable(kind) || kind == AllocatorKind::islip || kind == AllocatorKind::pim;
}

}  // namespace weft
