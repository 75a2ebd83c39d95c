#pragma once

#include "platforms/booksim/config.hpp"
#include "testbenches/traffic/traffic_spec.hpp"

namespace weft::booksim {

TrafficSpec translate_traffic(Config& config);

}  // namespace weft::booksim
