#include <weft/fabric/link.hpp>

#include <functional>

#include <weft/core/error.hpp>
#include <weft/core/ring.hpp>
#include <weft/fabric/link_protocol.hpp>

namespace weft {
namespace {

/// One end of a link: holds flits or credits until the edge before they arrive, and then passes them on.
class Outlet {
public:
    using Deliver = std::function<void(unsigned vc, Flit flit, Cycle cycle)>;

    Outlet(const char* name, ClockDomain& clock, Deliver deliver)
        : clock_{clock}, id_{clock.attach(name, *this)}, deliver_{std::move(deliver)} {}

    void hold(unsigned vc, Flit flit, Cycle arrives) {
        held_.push_back({vc, flit, arrives});
        clock_.scheduler().keep_clock_until(arrives);
        clock_.wake_at(id_, arrives - 1);
    }

    bool tick(Cycle now) {
        for (; !held_.empty() && held_.front().arrives == now + 1; held_.pop_front()) {
            deliver_(held_.front().vc, held_.front().flit, now + 1);
        }
        return false;
    }

private:
    struct Held {
        unsigned vc;
        Flit flit;
        Cycle arrives;
    };

    ClockDomain& clock_;
    ProcessId id_;
    Deliver deliver_;
    Ring<Held> held_;
};

}  // namespace

class Link::Workings final : FlitForward, FlitBackward {
public:
    explicit Workings(Link& link)
        : link_{link},
          has_one_gated_clock_{link.sender_.is_gated() && &link.sender_ == &link.receiver_ &&
                               link.timing_.spec().wire == link.timing_.spec().sender},
          flits_{"flits", link.receiver_,
                 [this](unsigned vc, Flit flit, Cycle cycle) { out_->nb_transport_fw(vc, flit, cycle); }},
          credits_{"credits", link.sender_,
                   [this](unsigned vc, Flit /*none*/, Cycle cycle) { in_->nb_transport_bw(vc, cycle); }} {
        in_.bind(static_cast<FlitForward&>(*this));
        out_.bind(static_cast<FlitBackward&>(*this));
        link.from_.bind(in_);
        out_.bind(link.to_);
    }

private:
    /// The present cycle of a neighbour that has just sent. It may have more to send, and its own clock
    /// domain sees nothing under way.
    static TimeSpan keep_running(ClockDomain& clock) {
        const Cycle now = clock.scheduler().now();
        clock.scheduler().keep_clock_until(now + 1);
        return span_of(clock.timebase(), now);
    }

    void nb_transport_fw(unsigned vc, Flit flit, Cycle cycle) override {
        const TimeSpan sent = keep_running(link_.sender_);
        const LinkTiming::Trip trip = link_.timing_.carry(cycle);
        const Scheduler& scheduler = link_.sender_.scheduler();
        if (has_one_gated_clock_ && trip.arrives <= scheduler.now() + scheduler.horizon()) {
            out_->nb_transport_fw(vc, flit, trip.arrives);
        } else {
            flits_.hold(vc, flit, trip.arrives);
        }
        const LinkTiming::Spec& spec = link_.timing_.spec();
        for (LinkObserver* observer : link_.observers_) {
            observer->flit_sent(
                vc, flit,
                {sent, span_of(spec.wire, trip.enters, spec.phits), span_of(spec.receiver, trip.arrives)});
        }
    }

    void nb_transport_bw(unsigned vc, Cycle cycle) override {
        const TimeSpan sent = keep_running(link_.receiver_);
        const Cycle arrives = link_.timing_.credit_arrival(cycle);
        // For the next cycle, the outlet may have had its tick already.
        if (has_one_gated_clock_ ||
            (link_.timing_.is_plain() && arrives == link_.sender_.scheduler().now() + 1)) {
            in_->nb_transport_bw(vc, arrives);
        } else {
            credits_.hold(vc, {}, arrives);
        }
        for (LinkObserver* observer : link_.observers_) observer->credit_sent(vc, sent);
    }

    Link& link_;
    bool has_one_gated_clock_;  ///< Then the scheduler can hold what is on its way, as far as it sees ahead.
    FlitTargetSocket in_{"in"};
    FlitInitiatorSocket out_{"out"};
    Outlet flits_;
    Outlet credits_;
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
    if (protocol_) return;
    FlitEntrance* flits = to_.get_base_interface().direct_flit_entrance();
    CreditEntrance* credits = from_.get_base_interface().direct_credit_entrance();
    // A relay counts credits itself, so it cannot serve a sender that hears them by calls.
    if (!sender_.is_gated() || !timing_.is_plain() || flits == nullptr || credits == nullptr ||
        (credits->counters == nullptr && !observers_.empty())) {
        workings_ = std::make_unique<Workings>(*this);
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
