#pragma once

#include <string>

#include <weft/config/network_spec.hpp>
#include <weft/core/random.hpp>

namespace weft::test {

inline unsigned between(Random& random, unsigned least, unsigned most) {
    return least + random.below(most - least + 1);
}

/// A small deadlock-free grid network with every router setting drawn at random.
NetworkSpec random_network(Random& random);

/// Gives some routers, interfaces and links other clocks, and some links another width.
void add_random_domains(Random& random, NetworkSpec& spec);

/// The same on any topology, with any routing that cannot deadlock, and at times with links that fail.
NetworkSpec random_routed_network(Random& random);

/// The settings as KEY=VALUE words, for a failure's message.
std::string describe(NetworkSpec spec);

}  // namespace weft::test
