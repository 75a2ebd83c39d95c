#pragma once

#include <string>
#include <vector>

namespace weft {

class Fabric;

/// For a fabric in which no flit can move: a ring of packets that wait for each other, a line per buffer,
/// or a chain that ends at a node which takes nothing.
std::vector<std::string> describe_blockage(const Fabric& fabric);

}  // namespace weft
