#pragma once

/// The meaning of a link's lanes under circuit switching.
namespace weft::circuit {

inline constexpr unsigned lanes = 3;

/// Forward. The packet that a tear-down names may be gone.
enum Lane : unsigned { data, probe, tear_down };

/// Backward. With `wanted`, a probe asks the source of a standing circuit to give it up.
enum Wire : unsigned { acknowledged, refused, wanted };

}  // namespace weft::circuit
