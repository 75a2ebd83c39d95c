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

/// An input-queued wormhole router with virtual channels and credits.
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

private:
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

    template <class Links>
    void allocate_and_traverse(std::span<SwitchRequest> requests, Cycle now, Links& links);

    template <class Links>
    void traverse(unsigned lane, Lane state, LaneSets& sets, Cycle now, Links& links);

    /// Routes the heads and allocates their virtual channels. Speculative requests for the switch go to
    /// `end`, which advances. Returns the cycle until which this keeps the router busy.
    Cycle serve_heads(Cycle now, SwitchRequest*& end);
    Cycle serve_only_head(unsigned lane, Cycle now);

    /// Routes the lane's head if need be. The request is for nothing while the head must wait.
    VcRequest vc_request(unsigned lane, Cycle now, Cycle& busy_until);
    void route(unsigned lane, Cycle now);

    /// Returns whether the packet still has a choice, which it then makes anew in each cycle until it has a
    /// virtual channel. Its allowed_vcs_ are 0.
    bool offer_hops(unsigned lane, const Position& at, unsigned first_vc);
    Mask select_hop(unsigned lane, Cycle now, Cycle& busy_until);
    void report_queues(Cycle now);
    void assign(const VcRequest& winner, Cycle now);
    void stall(unsigned lane, Cycle until);
    void end_waits(unsigned word, Cycle now);
    SwitchRequest* add_requests(SwitchRequest* end, unsigned word, Mask lanes) const;

    /// The whole priority policy: of two lanes, the one with the lower value wins.
    [[nodiscard]] std::int64_t precedence(unsigned lane) const;
    [[gnu::noinline]] void rank(std::span<VcRequest> requests);
    [[gnu::noinline]] void rank(std::span<SwitchRequest> requests);

    bool ranked_;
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
    if (heads != 0) links.keep_clock_until(serve_heads(now, end));
    if (ranked_) rank({first, end});
    allocate_and_traverse({first, end}, now, links);
    if (context_->congestion != nullptr) report_queues(now);

    Mask left = 0;
    for (unsigned word = 0; word < words_; ++word) left |= inputs_.occupied(word);
    return left != 0;
}

inline SwitchRequest* VcRouter::add_requests(SwitchRequest* end, unsigned word, Mask lanes) const {
    for (const unsigned index : BitsOf{lanes}) *end++ = switch_.request(word * mask_bits + index, 0);
    return end;
}

template <class Links>
[[gnu::noinline, gnu::flatten]] void VcRouter::allocate_and_traverse(std::span<SwitchRequest> requests,
                                                                     Cycle now, Links& links) {
    for (const SwitchRequest& winner : switch_.allocate(requests)) {
        LaneSets& sets = sets_[winner.lane / mask_bits];
        // A speculative winner wastes its slot unless it has won a virtual channel with a credit too.
        const bool can_move = (sets.allocated & ~sets.starved & bit(winner.lane)) != 0;
        if (can_move) traverse(winner.lane, switch_.lane(winner.lane), sets, now, links);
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
