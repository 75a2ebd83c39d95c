#pragma once

#include <optional>

#include <weft/allocation/allocator.hpp>
#include <weft/router/input_buffers.hpp>
#include <weft/router/output_vcs.hpp>
#include <weft/router/router_context.hpp>
#include <weft/router/stage_timing.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

/// An input-queued wormhole router with virtual channels and credits.
class VcRouter {
public:
    /// What the flit at the front of a lane needs in order to move.
    struct Need {
        unsigned output;
        Mask vcs;        ///< Any one of these will do.
        bool allocated;  ///< It holds that virtual channel, and needs a credit.
    };

    VcRouter(RouterId id, RouterShape shape, RouterContext& context);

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
        Mask routed = 0;
        Mask allocated = 0;
        Mask stalled = 0;  ///< Inside a stage of several cycles.
    };

    struct Lane {
        std::uint16_t input;
        std::uint16_t vc;
        std::uint16_t output;
        std::uint16_t output_vc;
    };

    /// Routes the heads and allocates their virtual channels. Speculative requests for the switch go to
    /// `end`, which advances. Returns the cycle until which this keeps the router busy.
    Cycle serve_heads(Cycle now, SwitchRequest*& end);
    Cycle route(unsigned lane, Cycle now);
    void assign(const VcRequest& winner, Cycle now);
    void stall(unsigned lane, Cycle until);
    void end_stalls(Cycle now);

    [[nodiscard]] SwitchRequest switch_request(unsigned lane, unsigned rank) const {
        const Lane& state = lanes_[lane];
        const unsigned turn = (state.vc - vc_pointers_[state.input]) % mask_bits;
        return {state.input, state.output, static_cast<std::uint16_t>(lane), static_cast<std::uint16_t>(rank),
                static_cast<std::uint16_t>(rank * mask_bits + turn)};
    }

    [[nodiscard]] bool has_credit(unsigned lane) const {
        return outputs_.credits(lanes_[lane].output, lanes_[lane].output_vc) != 0;
    }

    [[nodiscard]] bool is_allocated(unsigned lane) const {
        return (sets_[lane / mask_bits].allocated & bit(lane)) != 0;
    }

    template <class Links>
    void traverse(const SwitchRequest& winner, Cycle now, Links& links);

    RouterContext* context_;
    RouterId id_;
    unsigned words_;
    unsigned stalls_ = 0;
    LaneSets* sets_;
    Lane* lanes_;
    std::uint16_t* vc_pointers_;  ///< By input: whose turn it is among its virtual channels.
    Allocator<SwitchRequest> switch_allocator_;
    OutputVcs outputs_;
    InputBuffers inputs_;
    Allocator<VcRequest> vc_allocator_;
    Mask* allowed_vcs_;
    Cycle* stalled_until_;
    StageTiming timing_;
};

template <class Links>
bool VcRouter::step(Cycle now, Links& links) {
    if (stalls_ != 0) end_stalls(now);

    // The switch sees the lanes as they were before this cycle's virtual-channel allocation.
    SwitchRequest* const first = context_->switch_requests.data();
    SwitchRequest* end = first;
    Mask heads = 0;
    Mask inputs = 0;
    Mask outputs = 0;
    Mask shared = 0;
    for (unsigned word = 0; word < words_; ++word) {
        const Mask ready = inputs_.occupied(word) & ~sets_[word].stalled;
        heads |= ready & ~sets_[word].allocated;
        for (const unsigned index : BitsOf{ready & sets_[word].allocated}) {
            const unsigned lane = word * mask_bits + index;
            *end = switch_request(lane, 0);
            const Mask valid = has_credit(lane) ? 1 : 0;
            const Mask input = valid << (end->input % mask_bits);
            const Mask output = valid << (end->output % mask_bits);
            shared |= (inputs & input) | (outputs & output);
            inputs |= input;
            outputs |= output;
            end += valid;
        }
    }
    if (heads != 0) {
        const SwitchRequest* const ordinary = end;
        links.keep_clock_until(serve_heads(now, end));
        shared |= static_cast<Mask>(end != ordinary && end - first > 1);
    }

    std::span<SwitchRequest> winners{first, end};
    if (shared != 0) {
        winners = switch_allocator_.match(winners);
    } else {
        for (SwitchRequest& winner : winners) switch_allocator_.grant(winner);
    }
    for (const SwitchRequest& winner : winners) traverse(winner, now, links);

    Mask left = 0;
    for (unsigned word = 0; word < words_; ++word) left |= inputs_.occupied(word);
    return left != 0;
}

template <class Links>
void VcRouter::traverse(const SwitchRequest& winner, Cycle now, Links& links) {
    const unsigned lane = winner.lane;
    const Lane state = lanes_[lane];
    vc_pointers_[state.input] = state.vc + 1;
    const bool wrong_guess = winner.rank != 0 && !(is_allocated(lane) && has_credit(lane));
    if (wrong_guess) return;

    Flit flit = inputs_.pop(lane);
    const Mask finished = static_cast<Mask>(flit.is_tail()) << (lane % mask_bits);
    sets_[lane / mask_bits].routed ^= finished;
    sets_[lane / mask_bits].allocated ^= finished;
    outputs_.spend(state.output, state.output_vc, flit.is_tail());
    flit.vc = state.output_vc;
    links.send_flit(state.output, flit, timing_.until_crossed(now, state.output));
    links.send_credit(state.input, state.vc, timing_.until_read());
}

}  // namespace weft
