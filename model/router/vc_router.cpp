#include <weft/router/vc_router.hpp>

#include <weft/allocation/precedence.hpp>
#include <weft/core/error.hpp>

namespace weft {

VcRouter::VcRouter(RouterId id, const RouterShape& shape, RouterContext& context)
    : ranked_{context.spec.arbitration == Arbitration::age},
      narrow_{!ranked_ && shape.inputs * context.port_vcs <= mask_bits},
      speculative_{context.spec.router.speculative},
      words_{words_for(shape.inputs * context.port_vcs)},
      sets_{context.arena.array<LaneSets>(words_)},
      switch_{context.spec.router.switch_allocator,
              shape.inputs,
              shape.outputs,
              context.port_vcs,
              context.bids,
              context.arena},
      outputs_{shape.outputs, context.port_vcs, context.spec.buffer, context.spec.router.vc_release,
               context.arena},
      inputs_{shape.inputs * context.port_vcs, context.spec.buffer, context.arena},
      timing_{context.spec.router, shape.outputs, context.arena},
      context_{&context},
      id_{id},
      vc_allocator_{context.spec.router.vc_allocator, inputs_.lanes(), shape.outputs * context.port_vcs,
                    context.bids, context.arena},
      allowed_vcs_{context.arena.array<Mask>(inputs_.lanes())},
      stalled_until_{context.arena.uninitialized<Cycle>(inputs_.lanes())} {
    for (unsigned output = 0; output < shape.outputs; ++output)
        switch_.set_driver(output, shape.driver(output));
    const RouterSpec& spec = context.spec.router;
    if (ranked_ && (spec.vc_allocator.kind == AllocatorKind::islip ||
                    spec.switch_allocator.kind == AllocatorKind::islip)) {
        throw InputError{
            "network.arbitration: islip allocators know no ages or priorities; use input-first or "
            "output-first"};
    }
}

std::optional<VcRouter::Need> VcRouter::need(unsigned lane) const {
    const LaneSets& sets = sets_[lane / mask_bits];
    const Lane& state = switch_.lane(lane);
    if ((sets.allocated & bit(lane)) != 0) return Need{state.output, bit(state.output_vc), true};
    if ((sets.routed & bit(lane)) != 0) return Need{state.output, allowed_vcs_[lane], false};
    return std::nullopt;
}

[[gnu::flatten]] Cycle VcRouter::serve_only_head(unsigned lane, Cycle now) {
    Cycle busy_until = now;
    VcRequest request = vc_request(lane, now, busy_until);
    if (request.vcs == 0) return busy_until;
    vc_allocator_.grant(request);
    assign(request, now);
    return timing_.allocated(now);
}

[[gnu::flatten]] Cycle VcRouter::serve_heads(Cycle now, SwitchRequest*& end) {
    VcRequest* const requests = context_->vc_requests.data();
    std::size_t count = 0;
    Cycle busy_until = now;
    for (unsigned word = 0; word < words_; ++word) {
        for (const unsigned index : BitsOf{sets_[word].heads(inputs_.occupied(word))}) {
            const unsigned lane = word * mask_bits + index;
            const Mask vcs = (requests[count] = vc_request(lane, now, busy_until)).vcs;
            count += vcs != 0 ? 1 : 0;
            if (speculative_ && outputs_.first_with_credit(switch_.lane(lane).output, vcs, 0)) {
                *end++ = switch_.request(lane, 1);
            }
        }
    }
    if (ranked_) rank({requests, count});
    for (const VcRequest& winner : vc_allocator_.match({requests, count})) assign(winner, now);
    return count == 0 ? busy_until : std::max(busy_until, timing_.allocated(now));
}

VcRequest VcRouter::vc_request(unsigned lane, Cycle now, Cycle& busy_until) {
    if ((sets_[lane / mask_bits].routed & bit(lane)) == 0) {
        route(lane);
        if (timing_.delays_routes()) {
            busy_until = timing_.routed(now);
            stall(lane, busy_until);
            return {};
        }
    }
    const unsigned output = switch_.lane(lane).output;
    return {outputs_.available(output) & allowed_vcs_[lane], static_cast<std::uint16_t>(lane),
            static_cast<std::uint16_t>(output * context_->port_vcs), 0};
}

std::int64_t VcRouter::precedence(unsigned lane) const {
    return context_->packets[inputs_.front(lane).packet].precedence();
}

void VcRouter::rank(std::span<VcRequest> requests) {
    rank_by_precedence(
        requests, [this](const VcRequest& each) { return precedence(each.input); }, context_->precedences);
}

void VcRouter::rank(std::span<SwitchRequest> requests) {
    rank_by_precedence(
        requests, [this](const SwitchRequest& each) { return precedence(each.lane); }, context_->precedences);
}

void VcRouter::route(unsigned lane) {
    Packet& packet = context_->packets[inputs_.front(lane).packet];
    const unsigned first_vc = packet.virtual_network * context_->spec.vcs;
    const auto vc = static_cast<std::uint16_t>(switch_.lane(lane).vc - first_vc);
    context_->hops.clear();
    context_->routing.route({id_, packet.destination, packet.route_state, switch_.lane(lane).input, vc},
                            context_->hops);
    const Hop& hop = context_->hops.front();
    packet.route_state = hop.state;
    ++packet.routers;
    switch_.aim(lane, hop.port);
    allowed_vcs_[lane] = hop.vcs << first_vc;
    sets_[lane / mask_bits].routed |= bit(lane);
}

void VcRouter::assign(const VcRequest& winner, Cycle now) {
    const unsigned lane = winner.input;
    const unsigned output = switch_.lane(lane).output;
    const unsigned vc = winner.output - winner.first_output;
    switch_.set_output_vc(lane, vc);
    outputs_.take(output, vc);
    LaneSets& sets = sets_[lane / mask_bits];
    sets.routed ^= bit(lane);
    sets.allocated |= bit(lane);
    sets.starved = (sets.starved & ~bit(lane)) | (all_if(outputs_.credits(output, vc) == 0) & bit(lane));
    if (timing_.allocated(now) > now + 1) stall(lane, timing_.allocated(now));
}

void VcRouter::stall(unsigned lane, Cycle until) {
    sets_[lane / mask_bits].stalled |= bit(lane);
    stalled_until_[lane] = until;
}

void VcRouter::end_waits(unsigned word, Cycle now) {
    LaneSets& sets = sets_[word];
    for (const unsigned index : BitsOf{sets.stalled}) {
        sets.stalled ^= all_if(stalled_until_[word * mask_bits + index] <= now) & bit(index);
    }
    for (const unsigned index : BitsOf{sets.starved & sets.allocated}) {
        const Lane& state = switch_.lane(word * mask_bits + index);
        sets.starved ^= all_if(outputs_.credits(state.output, state.output_vc) != 0) & bit(index);
    }
}

}  // namespace weft
