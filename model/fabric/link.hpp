#pragma once

#include <optional>
#include <systemc>
#include <vector>

#include <weft/core/gauge.hpp>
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

inline TimeSpan span_of(const Timebase& clock, Cycle first, unsigned cycles = 1) {
    return {clock.time_of(first), clock.time_of(first + cycles)};
}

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

class LinkProtocol;

/// What a LinkProtocol is made from.
struct LinkSite {
    std::string name;
    FlitInitiatorSocket& from;
    FlitTargetSocket& to;
    ClockDomain& clock;
    const LinkTiming& timing;
    const std::vector<LinkObserver*>& observers;
    const NetworkSpec& spec;
    unsigned vcs;
    std::uint32_t number;  ///< Selects its random stream.
};

/// A pipelined one-way link, with its wires for credits; LinkTiming says when things arrive. Each end has a
/// clocked process on its neighbour's clock. A plain, gated link that nobody observes is only a delay. It
/// folds itself away: it binds its neighbours to each other, and they add its latency.
class Link final : public sc_core::sc_module {
public:
    Link(const sc_core::sc_module_name& name, FlitInitiatorSocket& from, ClockDomain& sender,
         FlitTargetSocket& to, ClockDomain& receiver, const LinkTiming& timing, const NetworkSpec& spec,
         unsigned vcs, std::uint32_t number);
    ~Link() override;

    /// Call it before sc_start().
    void observe(LinkObserver& observer);

    [[nodiscard]] bool is_only_delay() const;
    [[nodiscard]] std::vector<Gauge> gauges() const;

private:
    class Workings;

    void before_end_of_elaboration() override;
    [[nodiscard]] LinkSite site() const;

    FlitInitiatorSocket& from_;
    FlitTargetSocket& to_;
    ClockDomain& sender_;
    ClockDomain& receiver_;
    LinkTiming timing_;
    const NetworkSpec& spec_;
    unsigned vcs_;
    std::uint32_t number_;
    std::vector<LinkObserver*> observers_;
    std::unique_ptr<LinkProtocol> protocol_;  ///< If there is one, it takes the place of the workings.
    std::unique_ptr<Workings> workings_;      ///< Sockets and processes, unless the link is folded.
};

}  // namespace weft
