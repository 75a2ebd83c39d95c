#include <weft/fabric/link_protocol.hpp>
#include <weft/fabric/on_off_signals.hpp>

namespace weft {
namespace {

/// Credits for an input port whose virtual channels share a pool of slots. Each channel has some slots of its
/// own. For each credit that it spends it borrows one from the pool, and its returning credits repay first.
class SharedBuffer final : public LinkProtocol {
public:
    explicit SharedBuffer(const LinkSite& site)
        : LinkProtocol{site}, pool_{vcs() * site.spec.links.shared_buffer}, accounts_(vcs()) {
        start_with_credits(site.spec.buffer - site.spec.links.shared_buffer);
        clock(*this);
    }

    bool tick(Cycle /*cycle*/) {
        settle();
        return has_work();
    }

    [[nodiscard]] std::vector<Gauge> gauges() const override {
        return {{"pool", 32, [this] { return pool_; }}};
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
        lend();
    }

    void slot_freed(unsigned vc, Cycle cycle) override {
        returning_.push_back({heard(cycle), vc});
        work_until(heard(cycle));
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
        for (; pool_ != 0 && wanting_ != 0; --pool_) {
            const unsigned vc = first_from(wanting_, next_vc_);
            next_vc_ = vc + 1;
            ++accounts_[vc].borrowed;
            replace_credit(vc);
        }
    }

    void replace_credit(unsigned vc) {
        give_credit(vc, now() + 1);
        if (--accounts_[vc].spent == 0) wanting_ ^= bit(vc);
    }

    unsigned pool_;
    unsigned next_vc_ = 0;
    Mask wanting_ = 0;
    std::vector<Account> accounts_;
    std::deque<VcEvent> returning_;
};

}  // namespace

std::unique_ptr<LinkProtocol> make_shared_buffer(const LinkSite& site) {
    return std::make_unique<SharedBuffer>(site);
}

}  // namespace weft
