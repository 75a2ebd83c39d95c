#pragma once

#include <array>
#include <optional>

#include <weft/config/network_spec.hpp>
#include <weft/core/arena.hpp>
#include <weft/core/bits.hpp>

namespace weft {

using Credits = std::uint16_t;

/// What a module knows of its neighbours' buffers: which virtual channels are free, and their credits.
class OutputVcs {
public:
    OutputVcs(unsigned ports, unsigned vcs, unsigned depth, VcRelease release, Arena& arena)
        : ports_{arena.array<Port>(ports)},
          vcs_{vcs},
          depth_{depth},
          after_tail_{release == VcRelease::tail_sent ? free : draining} {
        Credits* const credits = arena.array<Credits>(std::size_t{ports} * vcs, static_cast<Credits>(depth));
        for (std::size_t port = 0; port < ports; ++port)
            ports_[port] = {{bit_range(0, vcs), 0}, 0, credits + port * vcs};
    }

    /// The virtual channels of a port that a new packet may take.
    Mask available(unsigned port) {
        auto& sets = ports_[port].sets;
        for (const unsigned vc : BitsOf{sets[draining]}) {
            const Mask drained = credits(port, vc) == depth_ ? bit(vc) : 0;
            sets[free] |= drained;
            sets[draining] ^= drained;
        }
        return sets[free];
    }

    /// The first of `vcs` that has a credit, searching circularly from `start`.
    [[nodiscard]] std::optional<unsigned> first_with_credit(unsigned port, Mask vcs, unsigned start) const {
        while (vcs != 0) {
            const unsigned vc = first_from(vcs, start);
            if (credits(port, vc) != 0) return vc;
            vcs ^= bit(vc);
        }
        return std::nullopt;
    }

    /// Those of `vcs` that have credits for so many flits.
    [[nodiscard]] Mask with_room(unsigned port, Mask vcs, unsigned flits) const {
        for (const unsigned vc : BitsOf{vcs}) vcs ^= all_if(credits(port, vc) < flits) & bit(vc);
        return vcs;
    }

    /// Those of `vcs` whose buffers downstream are empty.
    [[nodiscard]] Mask empty(unsigned port, Mask vcs) const {
        for (const unsigned vc : BitsOf{vcs}) vcs ^= all_if(credits(port, vc) != depth_) & bit(vc);
        return vcs;
    }

    /// The credits that a port has spent and not yet got back.
    [[nodiscard]] unsigned queue(unsigned port) const {
        unsigned spent = vcs_ * depth_;
        for (unsigned vc = 0; vc < vcs_; ++vc) spent -= credits(port, vc);
        return spent;
    }

    void take(unsigned port, unsigned vc) { ports_[port].sets[free] ^= bit(vc); }

    /// Spends a credit on a flit, and returns those that are left. A tail gives the channel up.
    unsigned spend(unsigned port, unsigned vc, bool tail) {
        Port& state = ports_[port];
        state.sets[after_tail_] |= static_cast<Mask>(tail) << vc;
        ++state.flits;
        return --state.credits[vc];
    }

    /// Counts a flit that needs no credit.
    void count(unsigned port) { ++ports_[port].flits; }

    [[nodiscard]] unsigned credits(unsigned port, unsigned vc) const { return ports_[port].credits[vc]; }

    /// The channels that a packet holds: its tail has not been sent.
    [[nodiscard]] Mask held(unsigned port) const {
        return bit_range(0, vcs_) & ~(ports_[port].sets[free] | ports_[port].sets[draining]);
    }

    [[nodiscard]] std::uint64_t flits_sent(unsigned port) const { return ports_[port].flits; }

    /// Where a port's returning credits are counted, by virtual channel.
    Credits* counters(unsigned port) { return ports_[port].credits; }

private:
    static constexpr unsigned free = 0;
    static constexpr unsigned draining = 1;  // the tail has left, and credits are still out

    struct Port {
        std::array<Mask, 2> sets;
        std::uint64_t flits;
        Credits* credits;  ///< By virtual channel.
    };

    Port* ports_;
    unsigned vcs_;
    unsigned depth_;
    unsigned after_tail_;
};

}  // namespace weft
