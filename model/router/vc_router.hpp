#pragma once

#include <memory>
#include <optional>

#include <weft/allocation/switch_allocator.hpp>
#include <weft/router/input_buffers.hpp>
#include <weft/router/need.hpp>
#include <weft/router/output_vcs.hpp>
#include <weft/router/router_context.hpp>
#include <weft/router/stage_timing.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

class Selector;

/// An input-queued wormhole router with virtual channels and credits. Routers that differ from it in one
/// stage derive from it, and give step_with() their own.
class VcRouter {
public:
    VcRouter(RouterId id, const RouterShape& shape, RouterContext& context);
    ~VcRouter();

    /// One cycle. `links` takes flits and credits, and hears how long the router stays busy without them.
    /// Returns whether any flit is left.
    template <class Links>
    bool step(Cycle now, Links& links);

    InputBuffers& inputs() { return inputs_; }
    OutputVcs& outputs() { return outputs_; }
    [[nodiscard]] const InputBuffers& inputs() const { return inputs_; }
    [[nodiscard]] const OutputVcs& outputs() const { return outputs_; }

    /// Nothing where the lane's packet has no route yet.
    [[nodiscard]] std::optional<Need> need(unsigned lane) const;

protected:
    /// The progress of the packets at the front of 64 lanes.
    struct LaneSets {
        Mask allocated = 0;
        Mask starved = 0;  ///< If allocated: out of credits when last seen.
        Mask stalled = 0;  ///< Inside a stage of several cycles.
        Mask routed = 0;   ///< And not yet allocated.

        [[nodiscard]] Mask waiting() const { return stalled | (starved & allocated); }
        [[nodiscard]] Mask heads(Mask occupied) const { return occupied & ~(allocated | stalled); }
        [[nodiscard]] Mask movers(Mask occupied) const { return occupied & allocated & ~(stalled | starved); }
    };

    /// The step of any router. step() itself takes the common cases of one whose lanes fit in a word.
    template <class Links>
    [[gnu::noinline]] bool step_by_list(Cycle now, Links& links);

    /// A step in which `serve(end)` does the work of serve_heads(), and `cross(requests)` that of
    /// allocate_and_traverse().
    template <class Links, class Serve, class Cross>
    bool step_with(Cycle now, Links& links, Serve serve, Cross cross);

    template <class Links>
    void traverse_winners(std::span<SwitchRequest> winners, Cycle now, Links& links);

    template <class Links>
    void allocate_and_traverse(std::span<SwitchRequest> requests, Cycle now, Links& links);

    template <class Links>
    void traverse(unsigned lane, Lane state, LaneSets& sets, Cycle now, Links& links);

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
    void route(unsigned lane, Cycle now);

    /// Returns whether the packet still has a choice, which it then makes anew in each cycle until it has a
    /// virtual channel. Its allowed_vcs_ are 0.
    bool offer_hops(unsigned lane, const Position& at, unsigned first_vc);
    Mask select_hop(unsigned lane, Cycle now, Cycle& busy_until, unsigned room);
    void report_queues(Cycle now);
    void assign(const VcRequest& winner, Cycle now);
    void stall(unsigned lane, Cycle until);
    void end_waits(unsigned word, Cycle now);
    SwitchRequest* add_requests(SwitchRequest* end, unsigned word, Mask lanes) const;

    /// Drops the requests for an input or output that a packet holds, and returns the new end.
    SwitchRequest* yield_to_holders(SwitchRequest* first, SwitchRequest* end);
    void note_holder(unsigned lane);

    /// The whole priority policy: of two lanes, the one with the lower value wins.
    [[nodiscard]] std::int64_t precedence(unsigned lane) const;
    [[gnu::noinline]] void rank(std::span<VcRequest> requests);
    [[gnu::noinline]] void rank(std::span<SwitchRequest> requests);

    bool ranked_;
    bool holds_;
    bool needs_credit_;
    bool narrow_;
    bool speculative_;
    unsigned words_;
    LaneSets* sets_;
    SwitchAllocator switch_;
    OutputVcs outputs_;
    InputBuffers inputs_;
    StageTiming timing_;
    RouterContext* context_;
    RouterId id_;
    Allocator<VcRequest> vc_allocator_;
    Mask* allowed_vcs_;
    Cycle* stalled_until_;
    std::unique_ptr<Selector> selector_;  ///< Made when a packet first has several hops.
    std::vector<std::uint32_t>
        visits_;                     ///< By lane, if ranked: the routers that its packet had visited here.
    std::vector<unsigned> holders_;  ///< The lanes that keep the switch from the last cycle.
};

template <class Links>
bool VcRouter::step(Cycle now, Links& links) {
    if (!narrow_) return step_by_list(now, links);
    LaneSets& sets = *sets_;
    const Mask occupied = inputs_.occupied(0);
    if ((occupied & sets.waiting()) != 0) end_waits(0, now);

    // The switch sees the lanes as they were before this cycle's virtual-channel allocation.
    const Mask movers = sets.movers(occupied);
    if (const Mask heads = sets.heads(occupied); heads != 0) {
        if (speculative_) return step_by_list(now, links);
        SwitchRequest* none = nullptr;
        const bool alone = (heads & (heads - 1)) == 0;
        links.keep_clock_until(alone ? serve_only_head(lowest(heads), now) : serve_heads(now, none));
    }
    const auto grant = [&](unsigned lane, Lane state) { traverse(lane, state, sets, now, links); };
    if (!switch_.allocate_quickly(movers, grant)) {
        SwitchRequest* const first = context_->switch_requests.data();
        allocate_and_traverse({first, add_requests(first, 0, movers)}, now, links);
    }
    return inputs_.occupied(0) != 0;
}

template <class Links>
bool VcRouter::step_by_list(Cycle now, Links& links) {
    return step_with(
        now, links, [&](SwitchRequest*& end) { return serve_heads(now, end); },
        [&](std::span<SwitchRequest> requests) { allocate_and_traverse(requests, now, links); });
}

template <class Links, class Serve, class Cross>
bool VcRouter::step_with(Cycle now, Links& links, Serve serve, Cross cross) {
    SwitchRequest* const first = context_->switch_requests.data();
    SwitchRequest* end = first;
    Mask heads = 0;
    for (unsigned word = 0; word < words_; ++word) {
        const Mask occupied = inputs_.occupied(word);
        if (occupied == 0) continue;
        if ((occupied & sets_[word].waiting()) != 0) end_waits(word, now);
        heads |= sets_[word].heads(occupied);
        end = add_requests(end, word, sets_[word].movers(occupied));
    }
    if (heads != 0) links.keep_clock_until(serve(end));
    if (holds_) end = yield_to_holders(first, end);
    if (ranked_) rank({first, end});
    cross(std::span{first, end});
    if (context_->congestion != nullptr) report_queues(now);

    Mask left = 0;
    for (unsigned word = 0; word < words_; ++word) left |= inputs_.occupied(word);
    return left != 0;
}

template <class Request, class Grant>
Cycle VcRouter::serve_heads_with(Cycle now, SwitchRequest*& end, Request request, Grant grant) {
    VcRequest* const requests = context_->vc_requests.data();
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
        if (can_move) traverse(winner.lane, switch_.lane(winner.lane), sets, now, links);
        if (holds_ && can_move) note_holder(winner.lane);
    }
}

template <class Links>
void VcRouter::traverse(unsigned lane, Lane state, LaneSets& sets, Cycle now, Links& links) {
    Flit flit = inputs_.pop(lane);
    sets.allocated ^= all_if(flit.is_tail()) & bit(lane);
    sets.starved |= all_if(outputs_.spend(state.output, state.output_vc, flit.is_tail()) == 0) & bit(lane);
    links.send_flit(state.output, state.output_vc, flit, timing_.crossed(now, state.output));
    links.send_credit(state.input, state.vc, timing_.read(now));
}

}  // namespace weft
