#pragma once

#include <optional>
#include <systemc>
#include <vector>

#include <weft/fabric/clock_domain.hpp>
#include <weft/fabric/flit_protocol.hpp>
#include <weft/topology/link_timing.hpp>

namespace weft {

/// From one time up to another.
struct TimeSpan {
    Ticks begin = 0;
    Ticks end = 0;

    [[nodiscard]] bool holds(Ticks time) const { return begin <= time && time < end; }
};

/// Hears of each flit and credit in the cycle in which a link's neighbour sends it.
class LinkObserver {
public:
    struct Passage {
        TimeSpan sent;
        TimeSpan on_wire;  ///< At the start of the wire.
        TimeSpan arrived;  ///< Its first cycle in the far buffer.
    };

    virtual ~LinkObserver() = default;

    virtual void flit_sent(unsigned vc, Flit flit, const Passage& passage) = 0;
    virtual void credit_sent(unsigned vc, TimeSpan sent) = 0;
};

/// A pipelined one-way link, with its wires for credits; LinkTiming says when things arrive. Each end has a
/// clocked process on its neighbour's clock. A plain, gated link that nobody observes is only a delay, and
/// is folded out of the path.
class Link final : public sc_core::sc_module, private FlitForward, private FlitBackward {
public:
    Link(const sc_core::sc_module_name& name, ClockDomain& sender, ClockDomain& receiver,
         const LinkTiming& timing);
    ~Link() override;

    /// Call it before the simulation starts.
    void observe(LinkObserver& observer);

    FlitTargetSocket in{"in"};
    FlitInitiatorSocket out{"out"};

private:
    struct Workings;

    void unfold();
    void nb_transport_fw(unsigned vc, Flit flit, Cycle cycle) override;
    void nb_transport_bw(unsigned vc, Cycle cycle) override;
    std::optional<FlitEntrance> get_direct_flit_entrance() override;
    std::optional<CreditEntrance> get_direct_credit_entrance() override;

    ClockDomain& sender_;
    ClockDomain& receiver_;
    LinkTiming timing_;
    std::unique_ptr<Workings> workings_;  ///< None while the link is folded.
};

}  // namespace weft
