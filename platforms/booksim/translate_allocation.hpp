#pragma once

#include <weft/config/network_spec.hpp>

#include "platforms/booksim/config.hpp"
#include "testbenches/traffic/classes_spec.hpp"

namespace weft::booksim {

/// The allocators, the kind of speculation and the priorities.
void translate_allocation(Config& config, const ClassesSpec& classes, NetworkSpec& network);

}  // namespace weft::booksim
