#include <weft/router/vc_router.hpp>

#include <weft/allocation/precedence.hpp>
#include <weft/router/congestion_map.hpp>
#include <weft/router/selector.hpp>

namespace weft {

VcRouter::VcRouter(RouterId id, const RouterShape& shape, RouterContext& context)
    : Datapath{id, shape, context},
      ranked_{context.spec.arbitration >= Arbitration::age},
      speculative_{context.spec.router.speculative},
      context_{&context},
      work_{&context.workspace_of(id)},
      id_{id},
      least_room_{context.spec.router.vc_needs_credit ? 1U : 0U},
      memo_{context.routing, context.nodes, context.spec.vcs, context.arena},
      vc_allocator_{context.spec.router.vc_allocator,
                    inputs_.lanes(),
                    shape.outputs * context.port_vcs,
                    context.workspace_of(id).bids,
                    context.arena,
                    context.vc_matcher(id, inputs_.lanes(), shape.outputs * context.port_vcs)},
      allowed_vcs_{context.arena.array<Mask>(inputs_.lanes())},
      visits_(ranked_ ? inputs_.lanes() : 0) {
    const RouterSpec& spec = context.spec.router;
    if (words_ > 1 || ranked_ || least_room_ != 0 || needs_matcher(spec.vc_allocator) ||
        needs_matcher(spec.switch_allocator)) {
        masks_suffice_ = Often::never;
    } else if (speculative_ || spec.switch_allocator != AllocatorSpec{}) {
        masks_suffice_ = Often::at_times;
    }
}

VcRouter::~VcRouter() = default;

std::optional<Need> VcRouter::need(unsigned lane) const {
    const LaneSets& sets = sets_[lane / mask_bits];
    const Lane& state = switch_.lane(lane);
    if ((sets.allocated & bit(lane)) != 0) return Need{state.output, bit(state.output_vc), true};
    if ((sets.routed & bit(lane)) == 0) return std::nullopt;
    if (allowed_vcs_[lane] != 0) return Need{state.output, allowed_vcs_[lane], false};
    const Hop& hop = selector_->last_resort(lane);
    return Need{hop.port, hop.vcs, false};
}

[[gnu::flatten]] Cycle VcRouter::serve_heads_of(Worklist<LanesOf<VcRouter>> routers, Cycle now) {
    Cycle busy_until = now;
    SwitchRequest* none = nullptr;
    while (!routers.empty()) {
        const auto [router, heads] = routers.take();
        const bool alone = (heads & (heads - 1)) == 0;
        busy_until = std::max(busy_until, alone ? router->serve_only_head(lowest(heads) % mask_bits, now)
                                                : router->serve_heads(now, none));
    }
    return busy_until;
}

Cycle VcRouter::serve_only_head(unsigned lane, Cycle now) {
    Cycle busy_until = now;
    VcRequest request = vc_request(lane, now, busy_until);
    if (request.vcs == 0) return busy_until;
    vc_allocator_.grant(request);
    assign(request, now);
    return timing_.allocated(now);
}

[[gnu::noinline, gnu::flatten]] Cycle VcRouter::serve_heads(Cycle now, SwitchRequest*& end) {
    return serve_heads_with(
        now, end,
        [&](unsigned lane, Cycle& busy_until) {
            return request_with_room(lane, now, busy_until, least_room_);
        },
        [&](const VcRequest& winner) { assign(winner, now); });
}

VcRequest VcRouter::request_with_room(unsigned lane, Cycle now, Cycle& busy_until, unsigned room) {
    VcRequest request = vc_request(lane, now, busy_until, room);
    if (room != 0) request.vcs = outputs_.with_room(switch_.lane(lane).output, request.vcs, room);
    return request;
}

VcRequest VcRouter::vc_request(unsigned lane, Cycle now, Cycle& busy_until, unsigned room) {
    if ((sets_[lane / mask_bits].routed & bit(lane)) == 0) {
        route(lane, now);
        if (timing_.delays_routes()) {
            busy_until = timing_.routed(now);
            stall(lane, busy_until);
            return {};
        }
    }
    unsigned output = switch_.lane(lane).output;
    Mask vcs = outputs_.available(output) & allowed_vcs_[lane];
    if (vcs == 0 && allowed_vcs_[lane] == 0) [[unlikely]] {
        vcs = select_hop(lane, now, busy_until, room);
        output = switch_.lane(lane).output;
    }
    return {vcs, static_cast<std::uint16_t>(lane), static_cast<std::uint16_t>(output * context_->port_vcs),
            0};
}

std::int64_t VcRouter::precedence(unsigned lane) const {
    const Packet& packet = context_->packets[inputs_.front(lane).packet];
    switch (context_->spec.arbitration) {
        case Arbitration::priority:
            return packet.slack;
        case Arbitration::network_age:
            return static_cast<std::int64_t>(packet.injected);
        case Arbitration::hops:
            return -std::int64_t{visits_[lane]};
        case Arbitration::queue_length:
            return -std::int64_t{inputs_.fill(lane)};
        default:
            return packet.precedence();
    }
}

void VcRouter::rank(std::span<VcRequest> requests) {
    rank_by_precedence(
        requests, [this](const VcRequest& each) { return precedence(each.input); }, work_->precedences);
}

void VcRouter::rank(std::span<SwitchRequest> requests) {
    rank_by_precedence(
        requests, [this](const SwitchRequest& each) { return precedence(each.lane); }, work_->precedences);
}

void VcRouter::route(unsigned lane, Cycle now) {
    Packet& packet = context_->packets[inputs_.front(lane).packet];
    const unsigned first_vc = context_->first_vcs[packet.virtual_network];
    ++packet.routers;
    if (ranked_) visits_[lane] = packet.routers;
    sets_[lane / mask_bits].routed |= bit(lane);
    if (memo_.knows(packet.destination, packet.route_state)) {
        switch_.aim(lane, memo_.port(packet.destination));
        allowed_vcs_[lane] = memo_.vcs() << first_vc;
        return;
    }
    const auto vc = static_cast<std::uint16_t>(switch_.lane(lane).vc - first_vc);
    const Position at{id_, packet.destination, packet.route_state, switch_.lane(lane).input, vc, now};
    Hops& hops = work_->hops;
    hops.clear();
    context_->routing.route(at, hops);
    memo_.note(at, hops);
    if (hops.size() != 1 && offer_hops(lane, at, first_vc)) [[unlikely]]
        return;
    const Hop& hop = hops.front();
    packet.route_state = hop.state;
    switch_.aim(lane, hop.port);
    allowed_vcs_[lane] = hop.vcs << first_vc;
}

[[gnu::noinline]] bool VcRouter::offer_hops(unsigned lane, const Position& at, unsigned first_vc) {
    if (!selector_) selector_ = std::make_unique<Selector>(id_, inputs_.lanes(), outputs_, *context_);
    selector_->offer(lane, at, first_vc, work_->hops);
    allowed_vcs_[lane] = 0;
    switch_.aim(lane, work_->hops.front().port);
    return work_->hops.size() != 1;
}

[[gnu::noinline]] Mask VcRouter::select_hop(unsigned lane, Cycle now, Cycle& busy_until, unsigned room) {
    const auto [hop, vcs] = selector_->select(lane, now, busy_until, room);
    if (hop == nullptr) return 0;
    context_->packets[inputs_.front(lane).packet].route_state = hop->state;
    switch_.aim(lane, hop->port);
    return vcs;
}

void VcRouter::report_queues(Cycle now) {
    const std::span<unsigned> queues = context_->congestion->report(id_, now);
    for (unsigned word = 0; word < words_; ++word) {
        for (const unsigned index :
             BitsOf{inputs_.occupied(word) & (sets_[word].allocated | sets_[word].routed)}) {
            const unsigned lane = word * mask_bits + index;
            queues[switch_.lane(lane).output] += inputs_.fill(lane);
        }
    }
}

}  // namespace weft
