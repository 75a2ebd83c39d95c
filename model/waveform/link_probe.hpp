#pragma once

#include <cstdint>
#include <deque>

#include <weft/core/packet_table.hpp>
#include <weft/fabric/link.hpp>

namespace weft {

/// A letter: Head, Body, Tail, or Single for a packet's only flit.
char kind_of(Flit flit, const Packet& packet);

/// The signals that show a flit at one point. All are zero while there is none.
struct FlitSignals {
    std::uint64_t valid = 0;
    std::uint64_t kind = 0;  ///< From kind_of().
    std::uint64_t packet = 0;
    std::uint64_t vc = 0;
};

/// Turns what crosses a link into signals at its start, on its wire and at its end.
class LinkProbe final : public LinkObserver {
public:
    LinkProbe(Link& link, const PacketTable& packets);

    /// Sets the signals to their values at a time. Returns when they next change, as far as is known.
    Ticks sample(Ticks now);

    FlitSignals sent;
    FlitSignals on_wire;
    FlitSignals arrived;
    std::uint64_t credit = 0;  ///< A bit for the virtual channel whose slot the far end frees.

private:
    struct Crossing {
        FlitSignals flit;
        Passage passage;
    };

    void flit_sent(unsigned vc, Flit flit, const Passage& passage) override;
    void credit_sent(unsigned vc, TimeSpan sent_in) override;
    void forget_before(Ticks now);

    const PacketTable& packets_;
    std::deque<Crossing> crossing_;
    TimeSpan credit_span_;
    Mask credit_vcs_ = 0;
};

}  // namespace weft
