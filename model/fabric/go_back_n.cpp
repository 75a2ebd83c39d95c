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
///
/// The process sleeps while each flit is sure to be taken at its first attempt.
class GoBackN final : public LinkProtocol {
public:
    explicit GoBackN(const LinkSite& site)
        : LinkProtocol{site},
          buffer_{site.spec.buffer},
          window_{std::bit_ceil(buffer_)},
          phits_{site.timing.spec().phits},
          passes_credits_{site.spec.links.backpressure == Backpressure::credit},
          channels_(vcs()),
          departed_(vcs()),
          errors_{site.spec, site.number},
          copies_(std::size_t{vcs()} * window_) {
        if (!passes_credits_) count_freed_slots(departed_.data(), 1);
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
        for (const unsigned vc : BitsOf{waiting_for_room()}) look_for_room(vc, cycle);
        if (unsent_ != 0) send_oldest(cycle);
        // A flit is checked as its last phit comes in, so that a good one loses no time.
        for (; !wire_.empty() && wire_.front().arrives == cycle + 1; wire_.pop_front())
            receive(wire_.front());
        return has_work(waiting_for_room() != 0);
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
        Credits taken = 0;           ///< It wraps around, and stays 0 if credits pass.
        bool owes_nack = false;
    };

    struct Crossing {
        Cycle arrives;
        unsigned vc;
        std::uint32_t number;
    };

    Copy& copy(unsigned vc, std::uint32_t number) { return copies_[vc * window_ + (number & (window_ - 1))]; }

    void nb_transport_fw(unsigned vc, Flit flit, Cycle cycle) override {
        const Cycle starts = std::max(cycle + 1, wire_free_);
        if (is_sure_to_be_taken(vc, arrival(starts - 1))) {
            errors_.strikes();
            wire_free_ = starts + phits_;
            return take(vc, flit, arrival(starts - 1));
        }
        copy(vc, channels_[vc].end++) = {flit, cycle};
        unsent_ |= bit(vc);
        work_until(starts);
    }

    /// No flit before it can be sent again, it will be intact, and it has room already.
    [[nodiscard]] bool is_sure_to_be_taken(unsigned vc, Cycle arrives) const {
        return takes_shortcuts() && !signals_ && (unsent_ | found_full_) == 0 && wire_.empty() &&
               nacks_.empty() && !errors_.will_strike() && fill(vc) < buffer_ && can_post(heard(arrives));
    }

    [[nodiscard]] unsigned fill(unsigned vc) const {
        return static_cast<Credits>(channels_[vc].taken - departed_[vc]);
    }

    [[nodiscard]] Mask waiting_for_room() const {
        return found_full_ | (signals_ ? signals_->said_off() : 0);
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
        if (fill(vc) == buffer_) {
            // A second nack waits for a free slot, so that a link that is blocked for good falls silent.
            channel.owes_nack = (found_full_ & bit(vc)) != 0;
            found_full_ |= bit(vc);
            if (!channel.owes_nack) send_nack(vc, arrives);
            return;
        }
        if (damaged) return send_nack(vc, arrives);
        take(vc, copy(vc, channel.expected++).flit, arrives);
        signal(vc, arrives);
    }

    void take(unsigned vc, Flit flit, Cycle arrives) {
        deliver(vc, flit, arrives);
        if (passes_credits_) return;
        give_credit(vc, heard(arrives));  // the ack
        ++channels_[vc].taken;
    }

    void look_for_room(unsigned vc, Cycle cycle) {
        if (fill(vc) == buffer_) return;
        found_full_ &= ~bit(vc);
        if (std::exchange(channels_[vc].owes_nack, false)) send_nack(vc, cycle);
        signal(vc, cycle);
    }

    void send_nack(unsigned vc, Cycle cycle) {
        const Cycle resent = heard(cycle) + LinkTiming::output_register;
        nacks_.push_back({resent, vc});
        ++nacks_sent_;
        work_until(resent);
    }

    void signal(unsigned vc, Cycle cycle) {
        if (signals_ && signals_->watch(vc, fill(vc), heard(cycle))) work_until(heard(cycle) + 1);
    }

    unsigned buffer_;
    unsigned window_;
    unsigned phits_;
    bool passes_credits_;
    Mask unsent_ = 0;
    Mask found_full_ = 0;  ///< Since a slot was last freed.
    Cycle wire_free_ = 0;
    std::vector<Channel> channels_;
    std::vector<Credits> departed_;
    Ring<Crossing> wire_;
    Ring<VcEvent> nacks_;
    BitErrors errors_;
    std::vector<Copy> copies_;
    std::optional<OnOffSignals> signals_;
    std::uint32_t damaged_ = 0;
    std::uint32_t nacks_sent_ = 0;
};

}  // namespace

std::unique_ptr<LinkProtocol> make_go_back_n(const LinkSite& site) {
    return std::make_unique<GoBackN>(site);
}

}  // namespace weft
