#pragma once

#include <memory>
#include <vector>

#include <weft/core/gauge.hpp>
#include <weft/fabric/link.hpp>

namespace weft {

/// The logic at both ends of a link that does more than carry credits.
///
/// Routers and interfaces stay as they are: a sender spends a credit on each flit, and a receiver reports
/// each slot that it frees. The protocol hears the first and counts the second, and decides what crosses the
/// wires and when the sender has a credit. Its clocked process may run before or after theirs, so it acts on
/// nothing of the same cycle.
class LinkProtocol : public FlitForward, public FlitBackward {
public:
    [[nodiscard]] virtual std::vector<Gauge> gauges() const = 0;

    /// Call it once the link has all its observers.
    void end_elaboration() { takes_shortcuts_ = clock_.is_gated() && observers_.empty(); }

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

    void wake_at(Cycle cycle) { scheduler_.wake_at(id_, cycle); }

    /// Keeps the clock running up to `cycle`, without ticks.
    void keep_clock_until(Cycle cycle) { scheduler_.keep_clock_until(cycle); }

    /// What a tick returns. A process that `waits` for a counter is ticked for as long as the clock runs.
    bool has_work(bool waits) { return awake_ = waits || busy_until_ > now(); }

    /// Whether work may be done ahead of its cycle: no observer or free-running clock expects each step.
    [[nodiscard]] bool takes_shortcuts() const { return takes_shortcuts_; }
    [[nodiscard]] bool can_post(Cycle cycle) const { return cycle - now() <= scheduler_.horizon(); }

    /// When a flit arrives that finds the wires free after the output register's cycle `leaves`.
    [[nodiscard]] Cycle arrival(Cycle leaves) const { return leaves + way_there_; }

    /// Puts such a flit on the wires, and returns its arrival().
    Cycle transmit(unsigned vc, Flit flit, Cycle leaves) {
        if (!takes_shortcuts_) report(vc, flit, leaves);
        return arrival(leaves);
    }

    void deliver(unsigned vc, Flit flit, Cycle cycle) { scheduler_.post_flit(flits_, vc, flit, cycle); }
    void count(Credits* counters, unsigned vc, Cycle cycle) {
        scheduler_.post_credit({counters, 0}, vc, cycle);
    }
    void give_credit(unsigned vc, Cycle cycle) { count(credits_, vc, cycle); }
    void start_with_credits(unsigned credits) const;

    /// Each slot that the receiver frees adds to one of `counters`, `delay` cycles later, and is no credit.
    void count_freed_slots(Credits* counters, Cycle delay) { freed_ = {counters, delay}; }

    /// When the sender can act on what the receiver says in a cycle.
    [[nodiscard]] Cycle heard(Cycle said) const { return said + way_back_; }

    /// The cycles from a sender's decision to send until it hears of that flit.
    [[nodiscard]] unsigned round_trip() const { return round_trip_; }
    [[nodiscard]] unsigned vcs() const { return vcs_; }

private:
    void nb_transport_bw(unsigned vc, Cycle cycle) final;
    CreditEntrance* direct_credit_entrance() final;
    void report(unsigned vc, Flit flit, Cycle leaves) const;

    Scheduler& scheduler_;
    FlitEntrance flits_;
    Credits* credits_;  ///< The sender's.
    unsigned way_there_;
    unsigned way_back_;
    ProcessId id_ = 0;
    bool takes_shortcuts_ = false;
    bool awake_ = false;
    Cycle busy_until_ = 0;
    CreditEntrance freed_;
    ClockDomain& clock_;
    const std::vector<LinkObserver*>& observers_;
    unsigned phits_;
    unsigned vcs_;
    unsigned round_trip_;

    /// They are large, and would part the members that each flit needs.
    struct Sockets {
        FlitTargetSocket in{"in"};
        FlitInitiatorSocket out{"out"};
    };
    std::unique_ptr<Sockets> sockets_ = std::make_unique<Sockets>();
};

bool resends_on_links(const LinkSpec& links);

/// Nothing where credits are all that the link needs. Throws InputError for a link that cannot have it.
std::unique_ptr<LinkProtocol> make_link_protocol(const LinkSite& site);

std::unique_ptr<LinkProtocol> make_relay(const LinkSite& site);
std::unique_ptr<LinkProtocol> make_on_off(const LinkSite& site);
std::unique_ptr<LinkProtocol> make_go_back_n(const LinkSite& site);
std::unique_ptr<LinkProtocol> make_shared_buffer(const LinkSite& site);

}  // namespace weft
