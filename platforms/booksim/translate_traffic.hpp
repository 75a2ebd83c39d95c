#pragma once

#include <weft/topology/topology.hpp>

#include "platforms/booksim/config.hpp"
#include "testbenches/traffic/classes_spec.hpp"

namespace weft::booksim {

/// The traffic of the class that `config` is reading.
TrafficSpec translate_traffic(Config& config, const ClassRole& role);

/// Arranges the nodes as BookSim's pattern counts them, and checks that it fits the network.
void fit_pattern(Config& config, const Topology& topology, TrafficSpec& traffic);

}  // namespace weft::booksim
