#pragma once

#include <memory>
#include <optional>

#include <weft/core/worklist.hpp>
#include <weft/router/datapath.hpp>
#include <weft/router/need.hpp>
#include <weft/router/route_memo.hpp>

namespace weft {

class Selector;

template <class Owner>
struct LanesOf {
    Owner* owner;
    Mask lanes;
};

/// An input-queued wormhole router: routes heads, and allocates virtual channels and the switch. Routers that
/// differ from it in one stage derive from it, and give step_with() their own.
class VcRouter : public Datapath {
public:
    VcRouter(RouterId id, const RouterShape& shape, RouterContext& context);
    ~VcRouter();

    /// One cycle. `links` takes flits and credits, and hears how long the router stays busy without them.
    /// Returns whether any flit is left.
    template <class Links>
    bool step(Cycle now, Links& links);

    /// Nothing where the lane's packet has no route yet.
    [[nodiscard]] std::optional<Need> need(unsigned lane) const;

    // The stages that BatchedRouter runs in place of step().

    /// Nothing if this cycle takes more than masks can do. Else it is the inputs' turn to choose among
    /// movers.
    std::optional<ReadyLanes> ready_on_masks(Cycle now) {
        ReadyLanes ready = ready_lanes(inputs_.only_word(), only_sets_, 0, now);
        if (masks_suffice_ == Often::always) [[likely]]
            return ready;
        if (masks_suffice_ == Often::never || (speculative_ && ready.heads != 0)) return std::nullopt;
        if (switch_.crowded(ready.movers) == 0) return ready;
        const AllocatorSpec& allocator = context_->spec.router.switch_allocator;
        if (allocator.iterations != 1) return std::nullopt;
        if (allocator.kind != AllocatorKind::input_first)
            ready.movers = switch_.let_outputs_choose(ready.movers);
        return ready;
    }

    /// Returns the cycle until which this keeps any of them busy.
    static Cycle serve_heads_of(Worklist<LanesOf<VcRouter>> routers, Cycle now);

    /// Where selection looks ahead, a cycle ends with a report to the CongestionMap.
    [[nodiscard]] bool reports_queues() const { return context_->congestion != nullptr; }
    void report_queues(Cycle now);

protected:
    /// A step in which `serve(end)` does the work of serve_heads(), and `cross(requests)` that of
    /// allocate_and_traverse().
    template <class Links, class Serve, class Cross>
    bool step_with(Cycle now, Links& links, Serve serve, Cross cross);

    template <class Links>
    void traverse_winners(std::span<SwitchRequest> winners, Cycle now, Links& links);

    template <class Links>
    void allocate_and_traverse(std::span<SwitchRequest> requests, Cycle now, Links& links);

    /// Routes the heads and allocates their virtual channels. Speculative requests for the switch go to
    /// `end`, which advances. Returns the cycle until which this keeps the router busy.
    Cycle serve_heads(Cycle now, SwitchRequest*& end);
    Cycle serve_only_head(unsigned lane, Cycle now);

    /// serve_heads(), with `request(lane, busy_until)` for vc_request() and `grant(winner)` for assign().
    template <class Request, class Grant>
    Cycle serve_heads_with(Cycle now, SwitchRequest*& end, Request request, Grant grant);

    /// Routes the lane's head if need be. The request is for nothing while the head must wait. A head that
    /// has a choice of hops takes only one with `room` credits.
    VcRequest vc_request(unsigned lane, Cycle now, Cycle& busy_until, unsigned room = 0);
    /// The same, for only those virtual channels that have `room` credits.
    VcRequest request_with_room(unsigned lane, Cycle now, Cycle& busy_until, unsigned room);
    void route(unsigned lane, Cycle now);

    /// Returns whether the packet still has a choice, which it then makes anew in each cycle until it has a
    /// virtual channel. Its allowed_vcs_ are 0.
    bool offer_hops(unsigned lane, const Position& at, unsigned first_vc);
    Mask select_hop(unsigned lane, Cycle now, Cycle& busy_until, unsigned room);
    SwitchRequest* add_requests(SwitchRequest* end, unsigned word, Mask lanes) const;

    /// The whole priority policy: of two lanes, the one with the lower value wins.
    [[nodiscard]] std::int64_t precedence(unsigned lane) const;
    [[gnu::noinline]] void rank(std::span<VcRequest> requests);
    [[gnu::noinline]] void rank(std::span<SwitchRequest> requests);

    enum class Often : std::uint8_t { always, at_times, never };

    Often masks_suffice_ = Often::always;
    bool ranked_;
    bool speculative_;
    RouterContext* context_;
    Workspace* work_;
    RouterId id_;
    unsigned least_room_;  ///< The credits without which a head takes no virtual channel.
    RouteMemo memo_;
    Allocator<VcRequest> vc_allocator_;
    Mask* allowed_vcs_;

    std::unique_ptr<Selector> selector_;  ///< Made when a packet first has several hops.
    std::vector<std::uint32_t> visits_;   ///< By lane, if ranked: the routers that its packet had visited.
};

template <class Links>
bool VcRouter::step(Cycle now, Links& links) {
    return step_with(
        now, links, [&](SwitchRequest*& end) { return serve_heads(now, end); },
        [&](std::span<SwitchRequest> requests) { allocate_and_traverse(requests, now, links); });
}

template <class Links, class Serve, class Cross>
bool VcRouter::step_with(Cycle now, Links& links, Serve serve, Cross cross) {
    SwitchRequest* const first = work_->switch_requests.data();
    SwitchRequest* end = first;
    Mask heads = 0;
    for (unsigned word = 0; word < words_; ++word) {
        if (inputs_.occupied(word) == 0) continue;
        const ReadyLanes ready = ready_lanes(inputs_.occupied(word), sets_[word], word, now);
        heads |= ready.heads;
        end = add_requests(end, word, ready.movers);
    }
    if (heads != 0) links.keep_clock_until(serve(end));
    if (ranked_) rank({first, end});
    cross(std::span{first, end});
    if (reports_queues()) report_queues(now);

    Mask left = 0;
    for (unsigned word = 0; word < words_; ++word) left |= inputs_.occupied(word);
    return left != 0;
}

template <class Request, class Grant>
Cycle VcRouter::serve_heads_with(Cycle now, SwitchRequest*& end, Request request, Grant grant) {
    VcRequest* const requests = work_->vc_requests.data();
    std::size_t count = 0;
    Cycle busy_until = now;
    for (unsigned word = 0; word < words_; ++word) {
        for (const unsigned index : BitsOf{sets_[word].heads(inputs_.occupied(word))}) {
            const unsigned lane = word * mask_bits + index;
            const Mask vcs = (requests[count] = request(lane, busy_until)).vcs;
            count += vcs != 0 ? 1 : 0;
            if (speculative_ && outputs_.first_with_credit(switch_.lane(lane).output, vcs, 0)) {
                *end++ = switch_.request(lane, 1);
            }
        }
    }
    if (ranked_) rank({requests, count});
    for (const VcRequest& winner : vc_allocator_.match({requests, count})) grant(winner);
    return count == 0 ? busy_until : std::max(busy_until, timing_.allocated(now));
}

inline SwitchRequest* VcRouter::add_requests(SwitchRequest* end, unsigned word, Mask lanes) const {
    for (const unsigned index : BitsOf{lanes}) *end++ = switch_.request(word * mask_bits + index, 0);
    return end;
}

template <class Links>
[[gnu::noinline, gnu::flatten]] void VcRouter::allocate_and_traverse(std::span<SwitchRequest> requests,
                                                                     Cycle now, Links& links) {
    traverse_winners(switch_.allocate(requests), now, links);
}

template <class Links>
void VcRouter::traverse_winners(std::span<SwitchRequest> winners, Cycle now, Links& links) {
    for (const SwitchRequest& winner : winners) {
        LaneSets& sets = sets_[winner.lane / mask_bits];
        // A speculative winner wastes its slot unless it has won a virtual channel with a credit too.
        const bool can_move = (sets.allocated & ~sets.starved & bit(winner.lane)) != 0;
        if (can_move) traverse(winner.lane, now, links);
    }
}

}  // namespace weft
