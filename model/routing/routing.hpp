#pragma once

#include <cstdint>

#include <weft/core/random.hpp>
#include <weft/core/types.hpp>

namespace weft {

/// What a packet remembers between routers. Its meaning belongs to the routing function.
using RouteState = std::uint32_t;

/// Where a packet goes next.
struct Hop {
    std::uint64_t vcs;  ///< A bit for each virtual channel that it may take, within its virtual network.
    unsigned port;
    RouteState state;
};

/// A routing function. It is pure, so that anything may call it to learn what the routers will do.
class Routing {
public:
    virtual ~Routing() = default;

    /// A packet's random choices are made once, at its source: one of this many equally likely variants.
    [[nodiscard]] virtual std::uint32_t variants() const { return 1; }

    [[nodiscard]] virtual RouteState start(NodeId /*source*/, NodeId /*destination*/,
                                           std::uint32_t /*variant*/) const {
        return 0;
    }

    [[nodiscard]] virtual Hop route(RouterId router, NodeId destination, RouteState state) const = 0;

    [[nodiscard]] RouteState draw_start(NodeId source, NodeId destination, Random& random) const {
        const std::uint32_t count = variants();
        return start(source, destination, count == 1 ? 0 : random.below(count));
    }
};

}  // namespace weft
