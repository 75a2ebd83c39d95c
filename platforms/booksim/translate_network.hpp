#pragma once

#include <weft/config/network_spec.hpp>

#include "platforms/booksim/config.hpp"

namespace weft::booksim {

NetworkSpec translate_network(Config& config);

}  // namespace weft::booksim
