#include <weft/fabric/link_protocol.hpp>

#include <fmt/format.h>

#include <weft/core/error.hpp>
#include <weft/router/stage_timing.hpp>

namespace weft {
namespace {

/// Plain credits, on a link whose observers must see each flit. It needs no process.
class Relay final : public LinkProtocol {
public:
    explicit Relay(const LinkSite& site) : LinkProtocol{site} {}

    [[nodiscard]] std::vector<Gauge> gauges() const override { return {}; }

private:
    void nb_transport_fw(unsigned vc, Flit flit, Cycle cycle) override {
        deliver(vc, flit, transmit(vc, flit, cycle));
    }
};

const CreditEntrance& entrance_of(FlitInitiatorSocket& sender) {
    return *sender.get_base_interface().direct_credit_entrance();
}

}  // namespace

LinkProtocol::LinkProtocol(const LinkSite& site)
    : scheduler_{site.clock.scheduler()},
      flits_{*site.to.get_base_interface().direct_flit_entrance()},
      credits_{entrance_of(site.from).counters},
      way_there_{LinkTiming::output_register + site.timing.spec().phits - 1 + site.timing.spec().latency},
      way_back_{static_cast<unsigned>(site.timing.credit_arrival(0) + entrance_of(site.from).latency)},
      freed_{credits_, way_back_},
      clock_{site.clock},
      observers_{site.observers},
      phits_{site.timing.spec().phits},
      vcs_{site.vcs},
      round_trip_{StageTiming::longest_crossing(site.spec.router) + LinkTiming::output_register +
                  site.timing.spec().latency + way_back_} {
    sockets_->in.bind(static_cast<FlitForward&>(*this));
    sockets_->out.bind(static_cast<FlitBackward&>(*this));
    site.from.bind(sockets_->in);
    sockets_->out.bind(site.to);
}

void LinkProtocol::start_with_credits(unsigned credits) const {
    std::fill_n(credits_, vcs_, static_cast<Credits>(credits));
}

void LinkProtocol::nb_transport_bw(unsigned vc, Cycle cycle) {
    scheduler_.post_credit(freed_, vc, cycle);
    for (LinkObserver* observer : observers_) observer->credit_sent(vc, span_of(clock_.timebase(), now()));
}

CreditEntrance* LinkProtocol::direct_credit_entrance() {
    return takes_shortcuts_ ? &freed_ : nullptr;
}

void LinkProtocol::report(unsigned vc, Flit flit, Cycle leaves) const {
    const Timebase& clock = clock_.timebase();
    const LinkObserver::Passage passage{span_of(clock, now()),
                                        span_of(clock, leaves + LinkTiming::output_register, phits_),
                                        span_of(clock, arrival(leaves))};
    for (LinkObserver* observer : observers_) observer->flit_sent(vc, flit, passage);
}

bool resends_on_links(const LinkSpec& links) {
    return links.backpressure == Backpressure::ack_nack ||
           (links.bit_error_rate > 0 && links.resend == Resend::link);
}

std::unique_ptr<LinkProtocol> make_relay(const LinkSite& site) {
    return std::make_unique<Relay>(site);
}

std::unique_ptr<LinkProtocol> make_link_protocol(const LinkSite& site) {
    const LinkSpec& links = site.spec.links;
    const bool resends = resends_on_links(links);
    if (!resends && links.backpressure == Backpressure::credit && links.shared_buffer == 0) {
        const bool relays = links.resend == Resend::end_to_end && site.timing.is_plain();
        return relays ? make_relay(site) : nullptr;
    }

    const LinkTiming::Spec& wires = site.timing.spec();
    if (wires.sender != wires.wire || wires.wire != wires.receiver) {
        throw InputError{
            fmt::format("{} crosses clocks, but on-off, ack-nack, shared buffers and resending on a link "
                        "need both ends on "
                        "one; use plain credits, and network.resend: end-to-end for errors",
                        site.name)};
    }
    if (resends) return make_go_back_n(site);
    if (wires.phits != 1) {
        throw InputError{fmt::format(
            "{} is narrower than a flit, but on-off and shared buffers count on a flit crossing in a fixed "
            "time; use plain credits or ack-nack, or leave out network.link_width",
            site.name)};
    }
    return links.shared_buffer != 0 ? make_shared_buffer(site) : make_on_off(site);
}

}  // namespace weft
