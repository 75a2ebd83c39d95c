#pragma once

#include <cstdint>

#include <weft/core/arena.hpp>
#include <weft/routing/routing.hpp>

namespace weft {

/// Remembers the answers of a routing function that depend on the destination alone, at one router.
class RouteMemo {
public:
    RouteMemo(const Routing& routing, unsigned nodes, unsigned vcs, Arena& arena)
        : any_vc_{all_vcs(vcs)},
          ports_{nodes <= most_nodes && routing.traits().reads == Reads::no_input && routing.changes().empty()
                     ? arena.array<std::uint8_t>(nodes, unknown)
                     : nullptr} {}

    [[nodiscard]] bool knows(NodeId destination, RouteState state) const {
        return ports_ != nullptr && state == 0 && ports_[destination] != unknown;
    }
    [[nodiscard]] unsigned port(NodeId destination) const { return ports_[destination]; }
    [[nodiscard]] VcSet vcs() const { return any_vc_; }

    void note(const Position& at, const Hops& hops) {
        if (ports_ == nullptr || hops.size() != 1) return;
        const Hop& hop = hops.front();
        if (at.state == 0 && hop.state == 0 && hop.vcs == any_vc_ && hop.port < unknown) {
            ports_[at.destination] = static_cast<std::uint8_t>(hop.port);
        }
    }

private:
    static constexpr unsigned most_nodes = 512;  // past this, a look-up misses the cache and is the slower
    static constexpr std::uint8_t unknown = 0xff;

    VcSet any_vc_;
    std::uint8_t* ports_;
};

}  // namespace weft
