#pragma once

#include "testbenches/traffic/patterns.hpp"

/// Patterns in which each source has one destination.
namespace weft {

Pattern make_transpose(const PatternContext& context);
Pattern make_bitcomp(const PatternContext& context);
Pattern make_bitrev(const PatternContext& context);
Pattern make_shuffle(const PatternContext& context);
Pattern make_tornado(const PatternContext& context);
Pattern make_neighbor(const PatternContext& context);
Pattern make_randperm(const PatternContext& context);

}  // namespace weft
