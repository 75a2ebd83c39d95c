#pragma once

#include <weft/core/packet_table.hpp>
#include <weft/fabric/link.hpp>
#include <weft/waveform/timeline.hpp>

namespace weft {

/// A letter: Head, Body, Tail, or Single for a packet's only flit.
char kind_of(Flit flit, const Packet& packet);

/// Puts what crosses a link on a timeline: each flit at the link's start, on its wire and at its end.
class LinkProbe final : public LinkObserver {
public:
    using Slot = SignalValues::Slot;

    /// The wire's slots are a flit's, and then a bit for the virtual channel whose slot the far end frees.
    static constexpr Slot credit = Timeline::flit_slots;

    /// A port at an end of the link, if it is shown.
    struct End {
        Slot flit = 0;
        unsigned watch = 0;  ///< What its flits and credits wake; 0 is nothing.
    };

    LinkProbe(Link& link, const PacketTable& packets, Timeline& timeline, Slot wire_slots);

    Slot wire;
    End sender;
    End receiver;

private:
    void flit_sent(unsigned vc, Flit flit, const Passage& passage) override;
    void credit_sent(unsigned vc, TimeSpan sent_in) override;

    const PacketTable& packets_;
    Timeline& timeline_;
    Ticks credit_time_ = never;
    Mask credit_vcs_ = 0;
};

}  // namespace weft
