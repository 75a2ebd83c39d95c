#include <weft/fabric/link.hpp>

#include <weft/core/error.hpp>
#include <weft/core/ring.hpp>
#include <weft/fabric/link_protocol.hpp>

namespace weft {
namespace {

/// One end of a link, which posts flits or credits to its neighbour. It holds those that arrive later than
/// the neighbour's scheduler sees ahead until the edge before, and all if the clock runs free.
template <class Neighbour>
class Outlet {
public:
    Outlet(const char* name, ClockDomain& clock, const ClockDomain& other_end, Neighbour& neighbour,
           Cycle delay)
        : clock_{clock},
          neighbour_{neighbour},
          delay_{delay},
          id_{clock.attach(name, *this)},
          shares_clock_{&clock == &other_end} {}

    void pass(unsigned vc, Flit flit, Cycle arrives) {
        Scheduler& scheduler = clock_.scheduler();
        const Cycle ahead = arrives - scheduler.now();
        // For the next cycle, this may have had its tick already.
        if (clock_.is_gated() ? ahead + delay_ <= scheduler.horizon() : shares_clock_ && ahead == 1) {
            post({vc, flit, arrives});
            if (!shares_clock_) clock_.run_by(arrives);
        } else {
            held_.push_back({vc, flit, arrives});
            scheduler.keep_clock_until(arrives);
            clock_.wake_at(id_, arrives - 1);
        }
    }

    bool tick(Cycle now) {
        for (; !held_.empty() && held_.front().arrives == now + 1; held_.pop_front()) post(held_.front());
        return false;
    }

private:
    struct Item {
        unsigned vc;
        Flit flit;
        Cycle arrives;
    };

    void post(const Item& item) {
        if constexpr (std::is_same_v<Neighbour, FlitForward>) {
            neighbour_.nb_transport_fw(item.vc, item.flit, item.arrives);
        } else {
            neighbour_.nb_transport_bw(item.vc, item.arrives);
        }
    }

    ClockDomain& clock_;
    Neighbour& neighbour_;
    Cycle delay_;  ///< What the neighbour adds.
    ProcessId id_;
    bool shares_clock_;
    Ring<Item> held_;
};

}  // namespace

class Link::Workings final : FlitForward, FlitBackward {
public:
    Workings(Link& link, const FlitEntrance& flits, const CreditEntrance& credits)
        : link_{link},
          flits_{"flits", link.receiver_, link.sender_, link.to_.get_base_interface(), flits.latency},
          credits_{"credits", link.sender_, link.receiver_, link.from_.get_base_interface(), credits.latency},
          direct_credits_{credits.counters, credits.latency + link.timing_.credit_arrival(0)} {
        in_.bind(static_cast<FlitForward&>(*this));
        out_.bind(static_cast<FlitBackward&>(*this));
        link.from_.bind(in_);
        out_.bind(link.to_);
    }

private:
    /// A neighbour that has just sent may have more to send, and its own clock domain may see nothing under
    /// way.
    static void keep_running(ClockDomain& clock) {
        clock.scheduler().keep_clock_until(clock.scheduler().now() + 1);
    }

    static TimeSpan present(ClockDomain& clock) { return span_of(clock.timebase(), clock.scheduler().now()); }

    void nb_transport_fw(unsigned vc, Flit flit, Cycle cycle) override {
        keep_running(link_.sender_);
        const LinkTiming::Trip trip = link_.timing_.carry(cycle);
        flits_.pass(vc, flit, trip.arrives);
        const LinkTiming::Spec& spec = link_.timing_.spec();
        for (LinkObserver* observer : link_.observers_) {
            observer->flit_sent(vc, flit,
                                {present(link_.sender_), span_of(spec.wire, trip.enters, spec.phits),
                                 span_of(spec.receiver, trip.arrives)});
        }
    }

    void nb_transport_bw(unsigned vc, Cycle cycle) override {
        keep_running(link_.receiver_);
        credits_.pass(vc, {}, link_.timing_.credit_arrival(cycle));
        for (LinkObserver* observer : link_.observers_) observer->credit_sent(vc, present(link_.receiver_));
    }

    /// On one clock all credits take the same time, however narrow the link is.
    CreditEntrance* direct_credit_entrance() override {
        const LinkTiming::Spec& spec = link_.timing_.spec();
        const bool has_one_clock = spec.sender == spec.wire && spec.wire == spec.receiver;
        return has_one_clock && link_.sender_.is_gated() && link_.observers_.empty() ? &direct_credits_
                                                                                     : nullptr;
    }

    Link& link_;
    Outlet<FlitForward> flits_;
    Outlet<FlitBackward> credits_;
    CreditEntrance direct_credits_;
    FlitTargetSocket in_{"in"};
    FlitInitiatorSocket out_{"out"};
};

Link::Link(const sc_core::sc_module_name& name, FlitInitiatorSocket& from, ClockDomain& sender,
           FlitTargetSocket& to, ClockDomain& receiver, const LinkTiming& timing, const NetworkSpec& spec,
           unsigned vcs, std::uint32_t number)
    : sc_module{name},
      from_{from},
      to_{to},
      sender_{sender},
      receiver_{receiver},
      timing_{timing},
      spec_{spec},
      vcs_{vcs},
      number_{number},
      protocol_{make_link_protocol(site())} {}

LinkSite Link::site() const {
    return {basename(), from_, to_, sender_, timing_, observers_, spec_, vcs_, number_};
}

Link::~Link() = default;

void Link::observe(LinkObserver& observer) {
    if (sc_core::sc_get_status() != sc_core::SC_ELABORATION) {
        throw InputError{std::string{name()} +
                         " can be probed only before sc_start(); create the probe earlier"};
    }
    if (sender_.has_threads())
        throw InputError{"network.threads: only a run on one thread can be traced; leave it out"};
    observers_.push_back(&observer);
}

std::vector<Gauge> Link::gauges() const {
    return protocol_ ? protocol_->gauges() : std::vector<Gauge>{};
}

bool Link::is_only_delay() const {
    return !protocol_ && sender_.is_gated() && timing_.is_plain() && observers_.empty();
}

void Link::before_end_of_elaboration() {
    if (protocol_) return protocol_->end_elaboration();
    FlitEntrance* flits = to_.get_base_interface().direct_flit_entrance();
    CreditEntrance* credits = from_.get_base_interface().direct_credit_entrance();
    // A relay counts credits itself, so it cannot serve a sender that hears them by calls.
    if (!sender_.is_gated() || !timing_.is_plain() || (credits->counters == nullptr && !observers_.empty())) {
        workings_ = std::make_unique<Workings>(*this, *flits, *credits);
    } else if (!observers_.empty()) {
        protocol_ = make_relay(site());
    } else {
        const Cycle latency = LinkTiming::output_register + timing_.spec().latency;
        flits->latency += latency + sender_.scheduler().detour_to(receiver_.scheduler());
        credits->latency += latency + receiver_.scheduler().detour_to(sender_.scheduler());
        from_.bind(to_);
    }
}

}  // namespace weft
