#pragma once

#include <weft/config/network_spec.hpp>

#include "platforms/booksim/config.hpp"
#include "testbenches/traffic/classes_spec.hpp"

namespace weft::booksim {

/// The number of classes, with their priorities and replies. Their traffic is left at the defaults.
ClassesSpec translate_roles(Config& config);

/// Makes a plane of each subnet, and gives each kind of request and reply its own.
void translate_subnets(Config& config, const ClassesSpec& classes, FlowSpec& flow);

/// Gives each kind of request and reply its range of the network's virtual channels.
void translate_vc_ranges(Config& config, const ClassesSpec& classes, NetworkSpec& network);

}  // namespace weft::booksim
