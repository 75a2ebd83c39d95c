#pragma once

#include "testbenches/traffic/patterns.hpp"

/// Patterns that draw a destination for each packet.
namespace weft {

Pattern make_uniform(const PatternContext& context);
Pattern make_background(const PatternContext& context);
Pattern make_hotspot(const PatternContext& context);
Pattern make_diagonal(const PatternContext& context);
Pattern make_asymmetric(const PatternContext& context);
Pattern make_taper64(const PatternContext& context);
Pattern make_bad_dragon(const PatternContext& context);
Pattern make_badperm_yarc(const PatternContext& context);

}  // namespace weft
