#pragma once

#include <cstdint>
#include <deque>

#include <weft/core/packet_table.hpp>
#include <weft/fabric/link.hpp>

namespace weft {

/// The signals that show a flit at one point. All are zero while there is none.
struct FlitSignals {
    std::uint64_t valid = 0;
    std::uint64_t kind = 0;  ///< A letter: Head, Body, Tail, or Single for a packet's only flit.
    std::uint64_t packet = 0;
    std::uint64_t vc = 0;
};

/// Turns what crosses a link into signals at its start, on its wire and at its end.
class LinkProbe final : public LinkObserver {
public:
    LinkProbe(Link& link, const PacketTable& packets, Scheduler& scheduler);

    /// Sets the signals to their values in a cycle.
    void sample(Cycle now);

    FlitSignals sent;
    FlitSignals on_wire;
    FlitSignals arrived;
    std::uint64_t credit = 0;  ///< A bit for the virtual channel whose slot the far end frees.

private:
    struct Passage {
        FlitSignals flit;
        Cycle sent;
        Cycle enters;
        Cycle arrives;
    };

    void flit_sent(unsigned vc, Flit flit, Cycle now, Cycle enters, Cycle arrives) override;
    void credit_sent(unsigned vc, Cycle now) override;
    void forget_before(Cycle now);

    const PacketTable& packets_;
    Scheduler& scheduler_;
    std::deque<Passage> passages_;
    Cycle credit_cycle_ = never;
    unsigned credit_vc_ = 0;
};

}  // namespace weft
