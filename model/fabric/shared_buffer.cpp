#include <numeric>

#include <weft/fabric/link_protocol.hpp>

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
          accounts_(vcs()),
          returned_(vcs()) {
        start_with_credits(own_);
        count_freed_slots(returned_.data(), heard(0) - 1);
        clock(*this);
    }

    bool tick(Cycle /*cycle*/) {
        settle();
        return has_work(wanting_ != 0);
    }

    [[nodiscard]] std::vector<Gauge> gauges() const override {
        return {{"pool", 32, [this] { return std::accumulate(returned_.begin(), returned_.end(), pool_); }}};
    }

private:
    struct Account {
        unsigned spent = 0;  ///< And not replaced.
        unsigned borrowed = 0;
    };

    void nb_transport_fw(unsigned vc, Flit flit, Cycle cycle) override {
        settle();  // as the tick would have, had it run first
        deliver(vc, flit, transmit(vc, flit, cycle));
        carrying_ = (carrying_ & ~bit(vc)) | (all_if(!flit.is_tail()) & bit(vc));
        if (wanting_ == 0 && may_borrow(vc)) return lend_to(vc);
        take_returns();
        ++accounts_[vc].spent;
        wanting_ |= bit(vc);
        lend();
        if (wanting_ != 0) work_until(now() + 1);
    }

    /// While no channel wants one, credits only go back to the pool, and that can wait until one does.
    void settle() {
        if (wanting_ == 0) return;
        take_returns();
        lend();
    }

    void take_returns() {
        for (unsigned vc = 0; vc < vcs(); ++vc) {
            const unsigned returned = std::exchange(returned_[vc], 0);
            const unsigned repaid = std::min(returned, accounts_[vc].borrowed);
            accounts_[vc].borrowed -= repaid;
            pool_ += repaid;
            for (unsigned own = repaid; own < returned; ++own) {
                give_credit(vc, now() + 1);
                replaced(vc);
            }
        }
    }

    void lend() {
        for (Mask asking = wanting_; pool_ != 0 && asking != 0; asking &= wanting_) {
            const unsigned vc = first_from(asking, next_vc_);
            if (may_borrow(vc)) {
                lend_to(vc);
                replaced(vc);
            } else {
                asking ^= bit(vc);
            }
        }
    }

    void lend_to(unsigned vc) {
        next_vc_ = vc + 1;
        --pool_;
        ++accounts_[vc].borrowed;
        give_credit(vc, now() + 1);
    }

    [[nodiscard]] bool may_borrow(unsigned vc) const {
        return pool_ != 0 && own_ + accounts_[vc].borrowed < most_held();
    }

    [[nodiscard]] unsigned most_held() const {
        const unsigned packets = spec_.sharing == Sharing::free ? 1 : std::max(std::popcount(carrying_), 1);
        const unsigned part = total_ / (spec_.sharing == Sharing::halving ? std::bit_ceil(packets) : packets);
        return spec_.most_held == 0 ? part : std::min(part, spec_.most_held);
    }

    void replaced(unsigned vc) {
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
    std::vector<Credits> returned_;  ///< The credits that the sender has by the next cycle, not yet booked.
};

}  // namespace

std::unique_ptr<LinkProtocol> make_shared_buffer(const LinkSite& site) {
    return std::make_unique<SharedBuffer>(site);
}

}  // namespace weft
