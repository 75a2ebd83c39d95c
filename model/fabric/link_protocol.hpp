#pragma once

#include <memory>
#include <vector>

#include <weft/core/gauge.hpp>
#include <weft/fabric/link.hpp>

namespace weft {

/// The logic at both ends of a link that does more than carry credits.
///
/// Routers and interfaces stay as they are: a sender spends a credit on each flit, and a receiver reports
/// each slot that it frees. The protocol hears both, and decides what crosses the wires and when the sender
/// has a credit. Its clocked process may run before or after theirs, so it acts on nothing of the same cycle.
class LinkProtocol : public FlitForward, public FlitBackward {
public:
    [[nodiscard]] virtual std::vector<Gauge> gauges() const = 0;

protected:
    explicit LinkProtocol(const LinkSite& site);

    /// Call it from the constructor.
    template <class Process>
    void clock(Process& process) {
        id_ = clock_.attach("protocol", process);
    }

    [[nodiscard]] Cycle now() const { return scheduler_.now(); }

    /// Has the process ticked in every cycle from the next up to `cycle`.
    void work_until(Cycle cycle) {
        scheduler_.keep_clock_until(cycle);
        busy_until_ = std::max(busy_until_, cycle);
        if (!std::exchange(awake_, true)) scheduler_.wake_at(id_, now() + 1);
    }

    /// Keeps the clock running up to `cycle`, without ticks.
    void keep_clock_until(Cycle cycle) { scheduler_.keep_clock_until(cycle); }

    /// What a tick returns.
    bool has_work() { return awake_ = busy_until_ > now(); }

    /// Puts a flit on the wires after the output register's cycle `leaves`, and returns when it arrives.
    Cycle transmit(unsigned vc, Flit flit, Cycle leaves) {
        const LinkTiming::Trip trip = timing_.carry(leaves);
        if (!observers_.empty()) report(vc, flit, trip);
        return trip.arrives;
    }

    void deliver(unsigned vc, Flit flit, Cycle cycle) { scheduler_.post_flit(flits_, vc, flit, cycle); }
    void give_credit(unsigned vc, Cycle cycle) { scheduler_.post_credit({credits_.counters, 0}, vc, cycle); }
    void start_with_credits(unsigned credits) const;

    /// When the sender can act on what the receiver says in a cycle.
    [[nodiscard]] Cycle heard(Cycle said) const { return said + way_back_; }

    /// The cycles from a sender's decision to send until it hears of that flit.
    [[nodiscard]] unsigned round_trip() const { return round_trip_; }
    [[nodiscard]] unsigned vcs() const { return vcs_; }

private:
    /// The receiver has taken a flit out of its buffer.
    virtual void slot_freed(unsigned vc, Cycle cycle) = 0;

    void nb_transport_bw(unsigned vc, Cycle cycle) final;
    void report(unsigned vc, Flit flit, const LinkTiming::Trip& trip) const;

    ClockDomain& clock_;
    Scheduler& scheduler_;
    LinkTiming timing_;
    const std::vector<LinkObserver*>& observers_;
    FlitEntrance flits_;
    CreditEntrance credits_;
    unsigned vcs_;
    unsigned way_back_;
    unsigned round_trip_;
    ProcessId id_ = 0;
    Cycle busy_until_ = 0;
    bool awake_ = false;

    /// They are large, and would part the members that each flit needs.
    struct Sockets {
        FlitTargetSocket in{"in"};
        FlitInitiatorSocket out{"out"};
    };
    std::unique_ptr<Sockets> sockets_ = std::make_unique<Sockets>();
};

/// Nothing where credits are all that the link needs. Throws InputError for a link that cannot have it.
std::unique_ptr<LinkProtocol> make_link_protocol(const LinkSite& site);

std::unique_ptr<LinkProtocol> make_relay(const LinkSite& site);
std::unique_ptr<LinkProtocol> make_on_off(const LinkSite& site);
std::unique_ptr<LinkProtocol> make_go_back_n(const LinkSite& site);
std::unique_ptr<LinkProtocol> make_shared_buffer(const LinkSite& site);

}  // namespace weft
