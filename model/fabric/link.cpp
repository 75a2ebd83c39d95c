#include <weft/fabric/link.hpp>

namespace weft {
namespace {

constexpr unsigned output_register = 1;

template <class Entrance>
std::optional<Entrance> delayed(std::optional<Entrance> entrance, unsigned latency) {
    if (entrance) entrance->latency += output_register + latency;
    return entrance;
}

}  // namespace

Link::Link(const sc_core::sc_module_name& name, ClockDomain& clock, unsigned latency)
    : sc_module{name}, clock_{clock}, latency_{latency} {
    in.bind(static_cast<FlitForward&>(*this));
    out.bind(static_cast<FlitBackward&>(*this));
    if (!clock.is_gated()) id_ = clock.attach("tick", *this);
}

void Link::observe(LinkObserver& observer) {
    observers_.push_back(&observer);
    if (!id_) id_ = clock_.attach("tick", *this);
}

void Link::nb_transport_fw(unsigned vc, Flit flit, Cycle cycle) {
    Scheduler& scheduler = clock_.scheduler();
    const Cycle enters = cycle + output_register;
    waiting_.push_back({vc, flit, enters});
    scheduler.wake_at(*id_, enters);
    scheduler.keep_clock_until(enters);
    for (LinkObserver* observer : observers_)
        observer->flit_sent(vc, flit, scheduler.now(), enters, enters + latency_);
}

void Link::nb_transport_bw(unsigned vc, Cycle cycle) {
    in->nb_transport_bw(vc, cycle + output_register + latency_);
    for (LinkObserver* observer : observers_) observer->credit_sent(vc, clock_.scheduler().now());
}

std::optional<FlitEntrance> Link::get_direct_flit_entrance() {
    return id_ ? std::nullopt : delayed(out->get_direct_flit_entrance(), latency_);
}

std::optional<CreditEntrance> Link::get_direct_credit_entrance() {
    return id_ ? std::nullopt : delayed(in->get_direct_credit_entrance(), latency_);
}

bool Link::tick(Cycle now) {
    if (!waiting_.empty() && waiting_.front().enters == now) {
        out->nb_transport_fw(waiting_.front().vc, waiting_.front().flit, now + latency_);
        waiting_.erase(waiting_.begin());
    }
    return false;
}

}  // namespace weft
