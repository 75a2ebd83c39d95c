#include <fmt/format.h>

#include <weft/core/error.hpp>
#include <weft/fabric/link_protocol.hpp>
#include <weft/fabric/on_off_signals.hpp>

namespace weft {
namespace {

/// The sender counts nothing. It holds one permit for each virtual channel, which is renewed after each flit
/// for as long as the signal is on.
///
/// The process sleeps unless a signal is off, or a flit arrives that may turn it off.
class OnOff final : public LinkProtocol {
public:
    explicit OnOff(const LinkSite& site)
        : LinkProtocol{site},
          signals_{vcs(), site.spec.buffer, round_trip(), site.name},
          sent_(vcs()),
          arrived_(vcs()),
          departed_(vcs()) {
        start_with_credits(1);
        count_freed_slots(departed_.data(), 1);
        clock(*this);
    }

    bool tick(Cycle cycle) {
        renew_permits();
        for (const unsigned vc : BitsOf{watched_}) {
            const auto fill = static_cast<Credits>(arrived_[vc] - departed_[vc]);
            if (signals_.watch(vc, fill, heard(cycle))) keep_clock_until(heard(cycle));
            watched_ ^= all_if(!may_stop(vc)) & signals_.said() & bit(vc);
        }
        return has_work((spent_ | signals_.said_off()) != 0);
    }

    [[nodiscard]] std::vector<Gauge> gauges() const override {
        return {{"on", static_cast<int>(vcs()), [this] { return signals_.said(); }, true}};
    }

private:
    void nb_transport_fw(unsigned vc, Flit flit, Cycle cycle) override {
        const Cycle arrives = transmit(vc, flit, cycle);
        deliver(vc, flit, arrives);
        count(arrived_.data(), vc, arrives);
        ++sent_[vc];
        if (may_stop(vc)) {
            watched_ |= bit(vc);
            wake_at(arrives);
        }
        if ((signals_.on_in(now() + 1) & bit(vc)) != 0) return give_credit(vc, now() + 1);
        spent_ |= bit(vc);
        work_until(now() + 1);
    }

    /// Whether the flits sent so far turn the signal off if no more slots are freed.
    [[nodiscard]] bool may_stop(unsigned vc) const {
        return signals_.stops_at(static_cast<Credits>(sent_[vc] - departed_[vc]));
    }

    void renew_permits() {
        const Mask renewed = spent_ & signals_.on_in(now() + 1);
        for (const unsigned vc : BitsOf{renewed}) give_credit(vc, now() + 1);
        spent_ ^= renewed;
    }

    OnOffSignals signals_;
    Mask spent_ = 0;
    Mask watched_ = 0;           ///< The channels that are off, or may_stop().
    std::vector<Credits> sent_;  ///< These count flits, and wrap around.
    std::vector<Credits> arrived_;
    std::vector<Credits> departed_;
};

}  // namespace

OnOffSignals::OnOffSignals(unsigned vcs, unsigned buffer, unsigned round_trip, const std::string& link)
    : off_from_{buffer - round_trip + 1},
      on_from_{std::min(buffer - round_trip, round_trip)},
      all_{bit_range(0, vcs)},
      said_{all_},
      heard_{all_} {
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
