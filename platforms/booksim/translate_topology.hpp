#pragma once

#include <weft/config/network_spec.hpp>

#include "platforms/booksim/config.hpp"

namespace weft::booksim {

/// Sets the topology, its latencies and its routing. The virtual channels must be known.
void translate_topology(Config& config, NetworkSpec& network);

}  // namespace weft::booksim
