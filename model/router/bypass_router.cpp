#include <weft/router/bypass_router.hpp>

#include <weft/core/error.hpp>

namespace weft {

BypassRouter::BypassRouter(RouterId id, const RouterShape& shape, RouterContext& context)
    : VcRouter{id, shape, context},
      shape_{shape},
      buffered_(words_),
      input_free_(shape.inputs),
      output_free_(shape.outputs) {
    if (timing_.delays_routes()) {
        throw InputError{
            "network.router.bypass: a head must know its output as it arrives; set route_delay to 0 and, if "
            "speculative, vc_allocation_delay to 1"};
    }
}

const std::vector<unsigned>& BypassRouter::bypassing(Cycle now) {
    bypassing_.clear();
    for (unsigned word = 0; word < words_; ++word) {
        for (const unsigned index : BitsOf{inputs_.occupied(word) & ~buffered_[word]}) {
            bypassing_.push_back(word * mask_bits + index);
        }
    }
    if (!bypassing_.empty()) yield_to_buffered(now);
    std::erase_if(bypassing_, [&](unsigned lane) { return !clear_way(lane, now); });
    return bypassing_;
}

void BypassRouter::yield_to_buffered(Cycle now) {
    for (unsigned word = 0; word < words_; ++word) {
        for (const unsigned index : BitsOf{buffered_[word]}) {
            const unsigned lane = word * mask_bits + index;
            input_free_[switch_.lane(lane).input] = now + 1;
            if (((sets_[word].allocated | sets_[word].routed) & bit(lane)) != 0) claim_output(lane, now);
        }
    }
}

bool BypassRouter::clear_way(unsigned lane, Cycle now) {
    const Lane& state = switch_.lane(lane);
    LaneSets& sets = sets_[lane / mask_bits];
    if (input_free_[state.input] > now) return false;
    const bool is_head = (sets.allocated & bit(lane)) == 0;
    Cycle unused = now;  // a head that stays asks again in the pipeline
    VcRequest request = is_head ? vc_request(lane, now, unused) : VcRequest{bit(state.output_vc), 0, 0, 0};
    request.vcs = outputs_.with_room(state.output, request.vcs, 1);
    if (request.vcs == 0 || output_free_[shape_.driver(state.output)] > now) return false;
    if (is_head) {
        vc_allocator_.grant(request);
        assign(request, now);
        sets.stalled &= ~bit(lane);
    }
    sets.starved &= ~bit(lane);
    claim_output(lane, now);
    return true;
}

void BypassRouter::claim_output(unsigned lane, Cycle now) {
    Cycle& free = output_free_[shape_.driver(switch_.lane(lane).output)];
    free = std::max(free, now + 1);
}

}  // namespace weft
