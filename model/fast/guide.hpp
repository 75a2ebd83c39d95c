#pragma once

#include <vector>

#include <weft/routing/random_dice.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

/// Leads one packet at a time along its route. Where the output depends only on the router and the
/// destination, it remembers the routing function's answers.
class Guide {
public:
    Guide(const Topology& topology, const Routing& routing, std::uint64_t seed);

    /// Takes on a packet. Returns what to give output().
    const std::uint8_t* begin(NodeId source, NodeId destination) {
        source_ = source;
        at_ = {.destination = destination, .state = routing_.start(source, destination, dice_[source])};
        return &known_ports_[destination * row_];
    }

    /// The output by which the packet leaves a router that it has reached.
    unsigned output(const std::uint8_t* known_ports, RouterId router, std::uint16_t input) {
        const unsigned known = known_ports[router];
        return known != unknown ? known : ask(router, input);
    }

    /// Whether some hop has allowed only one virtual channel.
    [[nodiscard]] bool met_single_file() const { return single_file_; }

private:
    static constexpr std::uint8_t unknown = 0xff;

    unsigned ask(RouterId router, std::uint16_t input);

    const Routing& routing_;
    std::size_t row_;                        ///< The routers, or 0 if nothing is remembered.
    std::vector<std::uint8_t> known_ports_;  ///< By destination and router.
    std::vector<RandomDice> dice_;           ///< By node.
    NodeId source_ = 0;
    Position at_;
    Hops hops_;
    bool single_file_ = false;
};

}  // namespace weft
