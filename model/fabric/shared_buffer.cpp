#include <weft/fabric/link_protocol.hpp>
#include <weft/fabric/on_off_signals.hpp>

namespace weft {
namespace {

/// Credits for an input port whose virtual channels share a pool of slots. Each channel has some slots of its
/// own. For each credit that it spends it borrows one from the pool, and its returning credits repay first.
class SharedBuffer final : public LinkProtocol {
public:
    explicit SharedBuffer(const LinkSite& site)
        : LinkProtocol{site},
          spec_{site.spec.links},
          own_{site.spec.buffer - spec_.shared_buffer},
          total_{vcs() * site.spec.buffer},
          pool_{vcs() * spec_.shared_buffer},
          accounts_(vcs()) {
        start_with_credits(own_);
        clock(*this);
    }

    bool tick(Cycle /*cycle*/) {
        settle();
        return has_work();
    }

    [[nodiscard]] std::vector<Gauge> gauges() const override {
        return {{"pool", 32, [this] { return settled_pool(); }}};
    }

private:
    struct Account {
        unsigned spent = 0;  ///< And not replaced.
        unsigned borrowed = 0;
    };

    void nb_transport_fw(unsigned vc, Flit flit, Cycle cycle) override {
        settle();  // as the tick would have, had it run first
        deliver(vc, flit, transmit(vc, flit, cycle));
        ++accounts_[vc].spent;
        wanting_ |= bit(vc);
        carrying_ = flit.is_tail() ? carrying_ & ~bit(vc) : carrying_ | bit(vc);
        lend();
        if (wanting_ != 0 && !returning_.empty()) work_until(returning_.back().cycle);
    }

    void slot_freed(unsigned vc, Cycle cycle) override {
        returning_.push_back({heard(cycle), vc});
        // While no channel wants one, credits only go back to the pool, and that can wait for the next flit.
        wanting_ != 0 ? work_until(heard(cycle)) : keep_clock_until(heard(cycle));
    }

    [[nodiscard]] unsigned settled_pool() const {
        unsigned due = 0;
        while (due < returning_.size() && returning_[due].cycle <= now() + 1) ++due;
        return pool_ + due;
    }

    void settle() {
        take_due(returning_, now() + 1, [this](unsigned vc) {
            if (accounts_[vc].borrowed == 0) return replace_credit(vc);
            --accounts_[vc].borrowed;
            ++pool_;
        });
        lend();
    }

    void lend() {
        for (Mask asking = wanting_; pool_ != 0 && asking != 0; asking &= wanting_) {
            const unsigned vc = first_from(asking, next_vc_);
            if (own_ + accounts_[vc].borrowed >= most_held()) {
                asking ^= bit(vc);
                continue;
            }
            next_vc_ = vc + 1;
            --pool_;
            ++accounts_[vc].borrowed;
            replace_credit(vc);
        }
    }

    [[nodiscard]] unsigned most_held() const {
        const unsigned packets = spec_.sharing == Sharing::free ? 1 : std::max(std::popcount(carrying_), 1);
        const unsigned part = total_ / (spec_.sharing == Sharing::halving ? std::bit_ceil(packets) : packets);
        return spec_.most_held == 0 ? part : std::min(part, spec_.most_held);
    }

    void replace_credit(unsigned vc) {
        give_credit(vc, now() + 1);
        if (--accounts_[vc].spent == 0) wanting_ ^= bit(vc);
    }

    const LinkSpec& spec_;
    unsigned own_;
    unsigned total_;
    unsigned pool_;
    unsigned next_vc_ = 0;
    Mask wanting_ = 0;
    Mask carrying_ = 0;  ///< The channels that are between a head and its tail.
    std::vector<Account> accounts_;
    Ring<VcEvent> returning_;
};

}  // namespace

std::unique_ptr<LinkProtocol> make_shared_buffer(const LinkSite& site) {
    return std::make_unique<SharedBuffer>(site);
}

}  // namespace weft
