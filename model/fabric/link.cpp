#include <weft/fabric/link.hpp>

#include <deque>
#include <functional>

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
    std::deque<Held> held_;
};

template <class Entrance>
std::optional<Entrance> delayed(std::optional<Entrance> entrance, unsigned latency) {
    if (entrance) entrance->latency += LinkTiming::output_register + latency;
    return entrance;
}

TimeSpan span_of(const Timebase& clock, Cycle first, unsigned cycles = 1) {
    return {clock.time_of(first), clock.time_of(first + cycles)};
}

}  // namespace

struct Link::Workings {
    explicit Workings(Link& link)
        : flits{"flits", link.receiver_,
                [&link](unsigned vc, Flit flit, Cycle cycle) { link.out->nb_transport_fw(vc, flit, cycle); }},
          credits{"credits", link.sender_,
                  [&link](unsigned vc, Flit /*none*/, Cycle cycle) { link.in->nb_transport_bw(vc, cycle); }} {
    }

    Outlet flits;
    Outlet credits;
    std::vector<LinkObserver*> observers;
};

Link::Link(const sc_core::sc_module_name& name, ClockDomain& sender, ClockDomain& receiver,
           const LinkTiming& timing)
    : sc_module{name}, sender_{sender}, receiver_{receiver}, timing_{timing} {
    in.bind(static_cast<FlitForward&>(*this));
    out.bind(static_cast<FlitBackward&>(*this));
    if (!sender.is_gated() || !timing.is_plain()) unfold();
}

Link::~Link() = default;

void Link::unfold() {
    if (!workings_) workings_ = std::make_unique<Workings>(*this);
}

void Link::observe(LinkObserver& observer) {
    unfold();
    workings_->observers.push_back(&observer);
}

void Link::nb_transport_fw(unsigned vc, Flit flit, Cycle cycle) {
    // The sender may have more to send, and its own clock domain sees nothing under way.
    sender_.scheduler().keep_clock_until(sender_.scheduler().now() + 1);
    const LinkTiming::Trip trip = timing_.carry(cycle);
    workings_->flits.hold(vc, flit, trip.arrives);
    const LinkTiming::Spec& spec = timing_.spec();
    for (LinkObserver* observer : workings_->observers) {
        observer->flit_sent(
            vc, flit,
            {span_of(spec.sender, sender_.scheduler().now()), span_of(spec.wire, trip.enters, spec.phits),
             span_of(spec.receiver, trip.arrives)});
    }
}

void Link::nb_transport_bw(unsigned vc, Cycle cycle) {
    receiver_.scheduler().keep_clock_until(receiver_.scheduler().now() + 1);
    workings_->credits.hold(vc, {}, timing_.credit_arrival(cycle));
    for (LinkObserver* observer : workings_->observers) {
        observer->credit_sent(vc, span_of(timing_.spec().receiver, receiver_.scheduler().now()));
    }
}

std::optional<FlitEntrance> Link::get_direct_flit_entrance() {
    return workings_ ? std::nullopt : delayed(out->get_direct_flit_entrance(), timing_.spec().latency);
}

std::optional<CreditEntrance> Link::get_direct_credit_entrance() {
    return workings_ ? std::nullopt : delayed(in->get_direct_credit_entrance(), timing_.spec().latency);
}

}  // namespace weft
