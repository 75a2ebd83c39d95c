#pragma once

#include <weft/config/network_spec.hpp>

#include "platforms/booksim/config.hpp"
#include "testbenches/traffic/classes_spec.hpp"

namespace weft::booksim {

NetworkSpec translate_network(Config& config, const ClassesSpec& classes);

}  // namespace weft::booksim
