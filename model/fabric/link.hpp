#pragma once

#include <optional>
#include <systemc>
#include <vector>

#include <weft/fabric/clock_domain.hpp>
#include <weft/fabric/flit_protocol.hpp>

namespace weft {

/// Hears of each flit and credit in the cycle in which a link's neighbour sends it.
class LinkObserver {
public:
    virtual ~LinkObserver() = default;

    /// The flit is on the wire from the cycle `enters`, and in the far buffer in the cycle `arrives`.
    virtual void flit_sent(unsigned vc, Flit flit, Cycle now, Cycle enters, Cycle arrives) = 0;
    virtual void credit_sent(unsigned vc, Cycle now) = 0;
};

/// A pipelined one-way link, with its wires for credits. The sender's output register takes one cycle, and
/// the wire `latency` more. A gated link that nobody observes is only a delay, and is folded out of the path.
class Link final : public sc_core::sc_module, private FlitForward, private FlitBackward {
public:
    Link(const sc_core::sc_module_name& name, ClockDomain& clock, unsigned latency);

    /// Call it before the simulation starts.
    void observe(LinkObserver& observer);

    bool tick(Cycle now);

    FlitTargetSocket in{"in"};
    FlitInitiatorSocket out{"out"};

private:
    struct Waiting {
        unsigned vc;
        Flit flit;
        Cycle enters;
    };

    void nb_transport_fw(unsigned vc, Flit flit, Cycle cycle) override;
    void nb_transport_bw(unsigned vc, Cycle cycle) override;
    std::optional<FlitEntrance> get_direct_flit_entrance() override;
    std::optional<CreditEntrance> get_direct_credit_entrance() override;

    ClockDomain& clock_;
    unsigned latency_;
    std::optional<ProcessId> id_;  ///< Empty while the link is folded.
    std::vector<Waiting> waiting_;
    std::vector<LinkObserver*> observers_;
};

}  // namespace weft
