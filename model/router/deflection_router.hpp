#pragma once

#include <deque>

#include <weft/router/bufferless_router.hpp>
#include <weft/routing/wiring.hpp>

namespace weft {

/// What deflecting routers share. Each has as many links out as in, so every flit that arrives can leave.
class DeflectingRouter : public BufferlessRouter {
protected:
    struct Contender {
        Flit flit;
        Mask nearer;  ///< The outputs that lead nearer: at the end of the way, the one to its node.
        unsigned input = 0;
        bool golden = false;
    };

    /// `minimal` offers every shortest path.
    DeflectingRouter(RouterId id, const RouterShape& shape, RouterContext& context, const Wiring& wiring,
                     const Routing& minimal);

    /// Moves the flits that came from routers into `contenders_`.
    void collect_arrivals();

    /// The first flit from each node that has one, oldest first. They stay in their buffers.
    const std::vector<Contender>& newcomers();
    void inject(const Contender& newcomer);

    [[nodiscard]] bool is_home(const Contender& contender) const { return (contender.nearer & links_) == 0; }
    unsigned any_of(Mask outputs);

    Mask links_ = 0;  ///< The outputs that lead to routers.
    std::vector<Contender> contenders_;

private:
    Contender contender(unsigned input);
    Mask find_nearer(NodeId destination);

    const Routing& minimal_;
    std::vector<Mask> known_;  ///< By destination, in a small network: what find_nearer() has found, or 0.
    Mask from_routers_ = 0;
    std::vector<Contender> newcomers_;
};

/// BLESS: flits choose their outputs oldest first, so the oldest in the network never strays.
class BlessRouter final : public DeflectingRouter {
public:
    BlessRouter(RouterId id, const RouterShape& shape, RouterContext& context, const Wiring& wiring,
                const Routing& minimal)
        : DeflectingRouter{id, shape, context, wiring, minimal} {}

private:
    bool decide(Cycle now) override;
};

/// MinBD: flits choose in random order, after those of the golden packet. Two may leave for a node at once,
/// and one that would be deflected may wait in a side buffer.
class MinbdRouter final : public DeflectingRouter {
public:
    static constexpr unsigned ejections = 2;

    /// The cycles for which the side buffer waits for a gap, before it swaps with a flit that arrives.
    static constexpr unsigned patience = 2;

    /// Each class of packets of each of the `nodes` is golden in turn, for `epoch` cycles.
    MinbdRouter(RouterId id, const RouterShape& shape, RouterContext& context, const Wiring& wiring,
                const Routing& minimal, NodeId nodes, Cycle epoch)
        : DeflectingRouter{id, shape, context, wiring, minimal}, nodes_{nodes}, epoch_{epoch} {}

private:
    struct Parked {
        Contender contender;
        Cycle ready;
    };

    bool decide(Cycle now) override;
    void mark_golden(Contender& contender) const;
    void put_golden_first();
    bool eject(const Contender& contender);
    void unpark(Cycle now);
    void admit_newcomers();
    void allocate(Cycle now);
    [[nodiscard]] bool has_gap() const { return std::ssize(contenders_) < std::popcount(links_); }

    NodeId nodes_;
    Cycle epoch_;
    Cycle epoch_end_ = 0;
    NodeId golden_source_ = 0;
    Cycle golden_class_ = 0;
    Mask ejected_once_ = 0;
    Mask ejected_twice_ = 0;
    std::deque<Parked> side_buffer_;
    unsigned waited_ = 0;
};

}  // namespace weft
