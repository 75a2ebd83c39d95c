#include <fmt/format.h>

#include <weft/core/error.hpp>
#include <weft/fabric/link_protocol.hpp>
#include <weft/fabric/on_off_signals.hpp>

namespace weft {
namespace {

/// The sender counts nothing. It holds one permit for each virtual channel, which is renewed after each flit
/// for as long as the signal is on.
class OnOff final : public LinkProtocol {
public:
    explicit OnOff(const LinkSite& site)
        : LinkProtocol{site}, signals_{vcs(), site.spec.buffer, round_trip(), site.name}, fills_(vcs()) {
        start_with_credits(1);
        clock(*this);
    }

    bool tick(Cycle cycle) {
        renew_permits();
        Mask changed = 0;
        take_due(departures_, cycle, [&](unsigned vc) {
            --fills_[vc];
            changed |= bit(vc);
        });
        take_due(arrivals_, cycle, [&](unsigned vc) {
            ++fills_[vc];
            changed |= bit(vc);
        });
        for (const unsigned vc : BitsOf{changed}) {
            if (signals_.watch(vc, fills_[vc], heard(cycle))) work_until(heard(cycle));
        }
        return has_work();
    }

    [[nodiscard]] std::vector<Gauge> gauges() const override {
        return {{"on", static_cast<int>(vcs()), [this] { return signals_.said(); }, true}};
    }

private:
    void nb_transport_fw(unsigned vc, Flit flit, Cycle cycle) override {
        const Cycle arrives = transmit(vc, flit, cycle);
        deliver(vc, flit, arrives);
        arrivals_.push_back({arrives, vc});
        work_until(arrives);
        spent_ |= bit(vc);
        renew_permits();
    }

    void slot_freed(unsigned vc, Cycle cycle) override {
        departures_.push_back({cycle + 1, vc});
        work_until(cycle + 1);
    }

    void renew_permits() {
        const Mask renewed = spent_ & signals_.on_in(now() + 1);
        for (const unsigned vc : BitsOf{renewed}) give_credit(vc, now() + 1);
        spent_ ^= renewed;
    }

    OnOffSignals signals_;
    Mask spent_ = 0;
    std::vector<unsigned> fills_;
    Ring<VcEvent> arrivals_;
    Ring<VcEvent> departures_;
};

}  // namespace

OnOffSignals::OnOffSignals(unsigned vcs, unsigned buffer, unsigned round_trip, const std::string& link)
    : off_from_{buffer - round_trip + 1},
      on_from_{std::min(buffer - round_trip, round_trip)},
      said_{bit_range(0, vcs)},
      heard_{said_} {
    if (buffer >= round_trip) return;
    throw InputError{fmt::format(
        "network.backpressure: on-off would overflow, as {} carries {} flits before its sender can "
        "stop; use --buffer {} or more, or credit",
        link, round_trip, round_trip)};
}

std::unique_ptr<LinkProtocol> make_on_off(const LinkSite& site) {
    return std::make_unique<OnOff>(site);
}

}  // namespace weft
