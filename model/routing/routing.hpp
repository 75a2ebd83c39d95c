#pragma once

#include <cstdint>
#include <vector>

#include <weft/core/types.hpp>

namespace weft {

/// What a packet remembers between routers. Its meaning belongs to the routing function. Analysis merges
/// packets whose states are equal, so clear the bits that have served their purpose.
using RouteState = std::uint64_t;

/// A bit for each virtual channel of a virtual network.
using VcSet = std::uint64_t;

/// A packet's head at a router.
struct Position {
    RouterId router = 0;
    NodeId destination = 0;
    RouteState state = 0;
    std::uint16_t input = 0;  ///< The port by which it came.
    std::uint16_t vc = 0;     ///< Its virtual channel there, within its virtual network.
    Cycle cycle = 0;          ///< Only for a routing that declares its changes().
};

/// A way in which a packet may leave a router.
struct Hop {
    VcSet vcs = 0;
    unsigned port = 0;
    RouteState state = 0;

    /// Adaptive routing takes a hop only while none of a lower rank has a free virtual channel.
    std::uint8_t rank = 0;

    /// Whether it is on the escape channels, which must deliver any packet by themselves.
    bool escape = false;

    /// The channels from here to the destination, or 0. Hops that state it come first, and among them the
    /// router chooses once, for the least product of length and queue, as UGAL does.
    std::uint16_t length = 0;

    /// The cycles for which a packet must have waited before adaptive routing may take it.
    std::uint16_t patience = 0;

    /// If the last hop with a length states it, it is added to that product, and an empty queue counts as
    /// none.
    std::uint16_t threshold = 0;
};

/// Callers keep one and empty it between calls, so that routing allocates nothing.
using Hops = std::vector<Hop>;

/// The source of a packet's random choices. A simulation throws the dice; analysis tries every outcome.
class Dice {
public:
    virtual ~Dice() = default;

    /// One of 0 to `sides` - 1, each as likely as the others.
    virtual std::uint32_t roll(std::uint32_t sides) = 0;
};

/// How a router chooses among several hops.
enum class Choice {
    oblivious,  ///< At random, whatever the load.
    adaptive,   ///< By network.selection, among those with a free virtual channel.
    escaping    ///< As adaptive, with escape channels. The others take a new packet only when they are empty.
};

/// How much of a packet's way in the routing function looks at. The less, the quicker its analysis.
enum class Reads { no_input, input_port, input_port_and_vc };

struct RoutingTraits {
    unsigned classes = 1;  ///< The fewest virtual channels with which it is free of deadlock.
    Reads reads = Reads::input_port_and_vc;
    Choice choice = Choice::oblivious;
    unsigned state_bits = 16;  ///< Its states fit in this many low bits. Routings built on it use the rest.
};

/// A routing function. It is pure, so that anything may call it to learn what the routers will do.
class Routing {
public:
    explicit Routing(RoutingTraits traits = {}) : traits_{traits} {}
    virtual ~Routing() = default;

    [[nodiscard]] const RoutingTraits& traits() const { return traits_; }
    [[nodiscard]] bool is_oblivious() const { return traits_.choice == Choice::oblivious; }

    /// A packet's first state. Roll only for choices that matter to this pair: analysis tries them all.
    [[nodiscard]] virtual RouteState start(NodeId /*source*/, NodeId /*destination*/, Dice& /*dice*/) const {
        return 0;
    }

    /// Appends the hops that are allowed: at the end of the route, the destination's ejection port.
    virtual void route(const Position& at, Hops& hops) const = 0;

    /// Whether there is meant to be a route. A table may leave out pairs that never exchange packets.
    [[nodiscard]] virtual bool connects(NodeId /*source*/, NodeId /*destination*/) const { return true; }

    /// The cycles after 0 from which route() may answer differently, in order.
    [[nodiscard]] virtual std::vector<Cycle> changes() const { return {}; }

    /// The cycle from which a node is out of service, so that no route may start from or for it.
    [[nodiscard]] virtual Cycle lifetime(NodeId /*node*/) const { return never; }

private:
    RoutingTraits traits_;
};

/// Class `index` when `vcs` virtual channels are divided into `classes`. Lower classes get those left over.
/// It may be empty where there are too few, which make_routing() goes on to refuse.
constexpr VcSet vc_class(unsigned vcs, unsigned classes, unsigned index) {
    const auto below = [=](unsigned boundary) {
        const unsigned count = (boundary * vcs + classes - 1) / classes;
        return count >= 64 ? ~VcSet{0} : (VcSet{1} << count) - 1;
    };
    return below(index + 1) & ~below(index);
}

constexpr VcSet all_vcs(unsigned vcs) {
    return vc_class(vcs, 1, 0);
}

}  // namespace weft
