#include <weft/router/speedup_router.hpp>

namespace weft {

SpeedupRouter::SpeedupRouter(RouterId id, const RouterShape& shape, RouterContext& context)
    : VcRouter{id, shape, context},
      shape_{shape},
      input_copies_{context.spec.router.input_speedup},
      output_copies_{context.spec.router.output_speedup},
      queue_limit_{context.spec.router.queue},
      keeps_switch_{context.spec.router.hold_switch},
      in_rounds_{context.spec.router.staging == Staging::rounds},
      steps_{context.spec.router.internal_speedup},
      route_rounds_{steps_, context.spec.router.route_delay},
      traversal_rounds_{steps_, context.spec.router.traversal_delay},
      bids_{std::max(shape.inputs * input_copies_, shape.outputs * output_copies_)},
      allocator_{make_allocator(context.spec.router.switch_allocator, 2 * id + 1)},
      vc_pointers_(std::size_t{shape.inputs} * input_copies_),
      flits_{shape.outputs},
      credits_{shape.inputs} {
    RouterSpec pipelined = context.spec.router;
    pipelined.staging = Staging::pipelined;
    timing_ = StageTiming{pipelined, shape.outputs, context.arena};
    for (unsigned index = 0; index < inputs_.lanes(); ++index) {
        const Lane& lane = switch_.lane(index);
        wires_.push_back({static_cast<std::uint16_t>(lane.input * input_copies_ + lane.vc % input_copies_),
                          static_cast<std::uint16_t>(lane.input % output_copies_)});
    }
}

Allocator<SwitchRequest> SpeedupRouter::make_allocator(const AllocatorSpec& spec, std::uint32_t stream) {
    const unsigned inputs = shape_.inputs * input_copies_;
    const unsigned outputs = shape_.outputs * output_copies_;
    return {spec,  inputs,          outputs,
            bids_, context_->arena, make_matcher(spec, inputs, outputs, context_->spec.seed, stream)};
}

Cycle SpeedupRouter::allocate_vcs(Cycle step, SwitchRequest*& end) {
    return serve_heads_with(
        step, end, [&](unsigned lane, Cycle& busy_until) { return request_vc(lane, step, busy_until); },
        [&](const VcRequest& winner) { assign(winner, step); });
}

VcRequest SpeedupRouter::request_vc(unsigned lane, Cycle step, Cycle& busy_until) {
    if (in_rounds_ && route_rounds_.cycles() > 1 && (sets_[lane / mask_bits].routed & bit(lane)) == 0) {
        route(lane, step);
        busy_until = timing_.routed(route_rounds_.finish(step) + 1 - route_rounds_.cycles());
        stall(lane, busy_until);
        return {};
    }
    return request_with_room(lane, step, busy_until, least_room_);
}

std::span<SwitchRequest> SpeedupRouter::wire(std::span<SwitchRequest> requests, Cycle step) {
    std::size_t kept = 0;
    for (SwitchRequest request : requests) {
        const auto& queue = flits_[request.output];
        if (queue_limit_ != 0 && queue.size() >= queue_limit_ && queue[queue_limit_ - 1].step < step)
            continue;
        const Lane& lane = switch_.lane(request.lane);
        request.input = wires_[request.lane].input;
        request.output =
            static_cast<std::uint16_t>(request.output * output_copies_ + wires_[request.lane].output_copy);
        request.tiebreak = static_cast<std::uint16_t>(request.tiebreak / mask_bits * mask_bits +
                                                      (lane.vc - vc_pointers_[request.input]) % mask_bits);
        requests[kept++] = request;
    }
    return requests.first(kept);
}

std::size_t SpeedupRouter::seat_holders(std::span<SwitchRequest>& requests) {
    const auto rest = std::partition(requests.begin(), requests.end(), [this](const SwitchRequest& request) {
        return std::ranges::count(held_, request.lane, &SwitchRequest::lane) != 0;
    });
    const auto end = std::remove_if(rest, requests.end(), [this](const SwitchRequest& request) {
        return std::ranges::any_of(held_, [&](const SwitchRequest& held) {
            return held.input == request.input || held.output == request.output;
        });
    });
    held_.clear();
    requests = {requests.begin(), end};
    return rest - requests.begin();
}

std::span<SwitchRequest> SpeedupRouter::allocate_switch(std::span<SwitchRequest> requests, Cycle /*step*/) {
    const std::span<SwitchRequest> winners = allocator_.match(requests);
    for (const SwitchRequest& winner : winners) pass_turn(winner);
    return winners;
}

std::vector<Gauge> SpeedupRouter::gauges() const {
    std::vector<Gauge> gauges;
    for (unsigned output = 0; output < shape_.outputs; ++output) {
        gauges.push_back({"out" + std::to_string(output) + "_queue", 32,
                          [this, output] { return flits_[output].size(); }});
    }
    return gauges;
}

}  // namespace weft
