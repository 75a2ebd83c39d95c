#pragma once

#include <vector>

#include <weft/analysis/routed_network.hpp>

namespace weft {

/// A permutation that puts the most load on one channel, for that channel's capacity. No traffic that nodes
/// can send and receive is worse, since it is a mix of permutations (Towles and Dally).
/// Throws InputError for adaptive routing, for nodes out of service, and for too large a network.
std::vector<NodeId> worst_permutation(const RoutedNetwork& network);

}  // namespace weft
