#include <weft/router/vc_router.hpp>

namespace weft {

VcRouter::VcRouter(RouterId id, RouterShape shape, RouterContext& context)
    : context_{&context},
      id_{id},
      words_{words_for(shape.inputs * context.port_vcs)},
      sets_{context.arena.array<LaneSets>(words_)},
      lanes_{context.arena.array<Lane>(std::size_t{shape.inputs} * context.port_vcs)},
      vc_pointers_{context.arena.array<std::uint16_t>(shape.inputs)},
      switch_allocator_{context.spec.router.switch_allocator, shape.inputs, shape.outputs, context.bids,
                        context.arena},
      outputs_{shape.outputs, context.port_vcs, context.spec.buffer, context.spec.router.vc_release,
               context.arena},
      inputs_{shape.inputs * context.port_vcs, context.spec.buffer, context.arena},
      vc_allocator_{context.spec.router.vc_allocator, inputs_.lanes(), shape.outputs * context.port_vcs,
                    context.bids, context.arena},
      allowed_vcs_{context.arena.array<Mask>(inputs_.lanes())},
      stalled_until_{context.arena.array<Cycle>(inputs_.lanes())},
      timing_{context.spec.router, shape.outputs} {
    for (unsigned lane = 0; lane < inputs_.lanes(); ++lane) {
        lanes_[lane].input = static_cast<std::uint16_t>(lane / context.port_vcs);
        lanes_[lane].vc = static_cast<std::uint16_t>(lane % context.port_vcs);
    }
}

std::optional<VcRouter::Need> VcRouter::need(unsigned lane) const {
    if ((sets_[lane / mask_bits].routed & bit(lane)) == 0) return std::nullopt;
    const bool allocated = is_allocated(lane);
    return Need{lanes_[lane].output, allocated ? bit(lanes_[lane].output_vc) : allowed_vcs_[lane], allocated};
}

Cycle VcRouter::serve_heads(Cycle now, SwitchRequest*& end) {
    VcRequest* const requests = context_->vc_requests.data();
    std::size_t count = 0;
    Cycle busy_until = now;
    for (unsigned word = 0; word < words_; ++word) {
        const LaneSets sets = sets_[word];
        for (const unsigned index : BitsOf{inputs_.occupied(word) & ~sets.allocated & ~sets.stalled}) {
            const unsigned lane = word * mask_bits + index;
            if ((sets.routed & bit(lane)) == 0) {
                const Cycle routed = route(lane, now);
                if (routed > now) {
                    stall(lane, routed);
                    busy_until = routed;
                    continue;
                }
            }
            const unsigned output = lanes_[lane].output;
            const Mask vcs = outputs_.available(output) & allowed_vcs_[lane];
            requests[count] = {vcs, static_cast<std::uint16_t>(lane),
                               static_cast<std::uint16_t>(output * context_->port_vcs), 0};
            count += vcs != 0 ? 1 : 0;
            if (context_->spec.router.speculative && outputs_.with_credit(output, vcs) != 0) {
                *end++ = switch_request(lane, 1);
            }
        }
    }

    if (count == 0) return busy_until;
    if (count == 1) {
        vc_allocator_.grant(*requests);
        assign(*requests, now);
    } else {
        for (const VcRequest& winner : vc_allocator_.match({requests, count})) assign(winner, now);
    }
    return std::max(busy_until, timing_.allocated(now));
}

Cycle VcRouter::route(unsigned lane, Cycle now) {
    Packet& packet = context_->packets[inputs_.front(lane).packet];
    const unsigned first_vc = packet.virtual_network * context_->spec.vcs;
    const auto vc = static_cast<std::uint16_t>(lanes_[lane].vc - first_vc);
    context_->hops.clear();
    context_->routing.route({id_, packet.destination, packet.route_state, lanes_[lane].input, vc},
                            context_->hops);
    const Hop& hop = context_->hops.front();
    packet.route_state = hop.state;
    ++packet.routers;
    lanes_[lane].output = static_cast<std::uint16_t>(hop.port);
    allowed_vcs_[lane] = hop.vcs << first_vc;
    sets_[lane / mask_bits].routed |= bit(lane);
    return timing_.routed(now);
}

void VcRouter::assign(const VcRequest& winner, Cycle now) {
    const unsigned lane = winner.input;
    Lane& state = lanes_[lane];
    state.output_vc = winner.output - winner.first_output;
    outputs_.take(state.output, state.output_vc);
    sets_[lane / mask_bits].allocated |= bit(lane);
    if (timing_.allocated(now) > now + 1) stall(lane, timing_.allocated(now));
}

void VcRouter::stall(unsigned lane, Cycle until) {
    sets_[lane / mask_bits].stalled |= bit(lane);
    stalled_until_[lane] = until;
    ++stalls_;
}

void VcRouter::end_stalls(Cycle now) {
    for (unsigned word = 0; word < words_; ++word) {
        for (const unsigned index : BitsOf{sets_[word].stalled}) {
            const unsigned over = stalled_until_[word * mask_bits + index] <= now ? 1 : 0;
            sets_[word].stalled ^= Mask{over} << index;
            stalls_ -= over;
        }
    }
}

}  // namespace weft
