#pragma once

#include <weft/allocation/matcher.hpp>
#include <weft/core/random.hpp>

namespace weft {

/// A separable matcher whose arbiters are random, lonely-output, matrices or trees.
std::unique_ptr<Matcher> make_separable(const AllocatorSpec& spec, unsigned inputs, unsigned outputs,
                                        Random random);

}  // namespace weft
