#include <optional>

#include <weft/fabric/link_protocol.hpp>
#include <weft/fabric/on_off_signals.hpp>
#include <weft/router/bit_errors.hpp>

namespace weft {
namespace {

/// The sender numbers each virtual channel's flits, and keeps them until they are acknowledged. The receiver
/// takes them only in order. It answers a flit that is damaged or finds no room with a nack, on which the
/// sender goes back to that flit.
///
/// Under credit back-pressure credits pass through. Otherwise they stand for the sender's own copies.
class GoBackN final : public LinkProtocol {
public:
    explicit GoBackN(const LinkSite& site)
        : LinkProtocol{site},
          errors_{site.spec, site.number},
          buffer_{site.spec.buffer},
          window_{std::bit_ceil(buffer_)},
          phits_{site.timing.spec().phits},
          passes_credits_{site.spec.links.backpressure == Backpressure::credit},
          channels_(vcs()),
          copies_(std::size_t{vcs()} * window_) {
        if (site.spec.links.backpressure == Backpressure::on_off) {
            signals_.emplace(vcs(), buffer_, round_trip(), site.name);
        }
        clock(*this);
    }

    bool tick(Cycle cycle) {
        take_due(nacks_, cycle, [this](unsigned vc) {
            channels_[vc].next = channels_[vc].expected;
            unsent_ |= bit(vc);
        });
        take_due(departures_, cycle, [&](unsigned vc) { make_room(vc, cycle); });
        if (unsent_ != 0) send_oldest(cycle);
        // A flit is checked as its last phit comes in, so that a good one loses no time.
        for (; !wire_.empty() && wire_.front().arrives == cycle + 1; wire_.pop_front())
            receive(wire_.front());
        return has_work();
    }

    [[nodiscard]] std::vector<Gauge> gauges() const override {
        std::vector<Gauge> gauges{{"damaged", 32, [this] { return damaged_; }},
                                  {"nacks", 32, [this] { return nacks_sent_; }}};
        if (signals_)
            gauges.push_back({"on", static_cast<int>(vcs()), [this] { return signals_->said(); }, true});
        return gauges;
    }

private:
    struct Copy {
        Flit flit;
        Cycle leaves;
    };

    struct Channel {
        std::uint32_t next = 0;      ///< The sender's: the number of the flit to send next,
        std::uint32_t end = 0;       ///< and of the next that it will be given.
        std::uint32_t expected = 0;  ///< The receiver's.
        unsigned fill = 0;
        bool found_full = false;  ///< Since a slot was last freed.
        bool owes_nack = false;
    };

    struct Crossing {
        Cycle arrives;
        unsigned vc;
        std::uint32_t number;
    };

    Copy& copy(unsigned vc, std::uint32_t number) { return copies_[vc * window_ + (number & (window_ - 1))]; }

    void nb_transport_fw(unsigned vc, Flit flit, Cycle cycle) override {
        copy(vc, channels_[vc].end++) = {flit, cycle};
        unsent_ |= bit(vc);
        work_until(cycle + 1);
    }

    void slot_freed(unsigned vc, Cycle cycle) override {
        if (passes_credits_) return give_credit(vc, heard(cycle));
        departures_.push_back({cycle + 1, vc});
        work_until(cycle + 1);
    }

    void send_oldest(Cycle cycle) {
        if (cycle < wire_free_) return;
        Cycle oldest = cycle;
        unsigned vc = 0;
        for (const unsigned each : BitsOf{signals_ ? unsent_ & signals_->on_in(cycle - 1) : unsent_}) {
            const Cycle leaves = copy(each, channels_[each].next).leaves;
            if (leaves >= oldest) continue;
            oldest = leaves;
            vc = each;
        }
        if (oldest == cycle) return;
        Channel& channel = channels_[vc];
        const Cycle arrives = transmit(vc, copy(vc, channel.next).flit, cycle - 1);
        wire_.push_back({arrives, vc, channel.next});
        if (++channel.next == channel.end) unsent_ ^= bit(vc);
        wire_free_ = cycle + phits_;
        work_until(arrives);
    }

    void receive(const Crossing& crossing) {
        const auto [arrives, vc, number] = crossing;
        Channel& channel = channels_[vc];
        const bool damaged = errors_.strikes();
        damaged_ += damaged ? 1 : 0;
        if (number != channel.expected) return;
        if (channel.fill == buffer_) {
            // A second nack waits for a free slot, so that a link that is blocked for good falls silent.
            channel.owes_nack = std::exchange(channel.found_full, true);
            if (!channel.owes_nack) send_nack(vc, arrives);
            return;
        }
        if (damaged) return send_nack(vc, arrives);
        deliver(vc, copy(vc, channel.expected++).flit, arrives);
        if (passes_credits_) return;
        give_credit(vc, heard(arrives));  // the ack
        ++channel.fill;
        signal(vc, arrives);
    }

    void make_room(unsigned vc, Cycle cycle) {
        Channel& channel = channels_[vc];
        --channel.fill;
        channel.found_full = false;
        if (std::exchange(channel.owes_nack, false)) send_nack(vc, cycle);
        signal(vc, cycle);
    }

    void send_nack(unsigned vc, Cycle cycle) {
        const Cycle resent = heard(cycle) + LinkTiming::output_register;
        nacks_.push_back({resent, vc});
        ++nacks_sent_;
        work_until(resent);
    }

    void signal(unsigned vc, Cycle cycle) {
        if (signals_ && signals_->watch(vc, channels_[vc].fill, heard(cycle))) work_until(heard(cycle) + 1);
    }

    BitErrors errors_;
    unsigned buffer_;
    unsigned window_;
    unsigned phits_;
    bool passes_credits_;
    Mask unsent_ = 0;
    Cycle wire_free_ = 0;
    std::vector<Channel> channels_;
    std::vector<Copy> copies_;
    Ring<Crossing> wire_;
    Ring<VcEvent> nacks_;
    Ring<VcEvent> departures_;
    std::optional<OnOffSignals> signals_;
    std::uint32_t damaged_ = 0;
    std::uint32_t nacks_sent_ = 0;
};

}  // namespace

std::unique_ptr<LinkProtocol> make_go_back_n(const LinkSite& site) {
    return std::make_unique<GoBackN>(site);
}

}  // namespace weft
