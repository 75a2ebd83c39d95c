#include <weft/router/speedup_router.hpp>

#include <cmath>

namespace weft {

SpeedupRouter::SpeedupRouter(RouterId id, const RouterShape& shape, RouterContext& context)
    : VcRouter{id, shape, context},
      shape_{shape},
      input_copies_{context.spec.router.input_speedup},
      output_copies_{std::min(context.spec.router.output_speedup, shape.inputs)},
      steps_per_thousand_{static_cast<Cycle>(std::lround(context.spec.router.internal_speedup * thousand))},
      bids_{std::max(shape.inputs * input_copies_, shape.outputs * output_copies_)},
      allocator_{context.spec.router.switch_allocator,
                 shape.inputs * input_copies_,
                 shape.outputs * output_copies_,
                 bids_,
                 context.arena,
                 context.switch_matcher(id, shape.inputs * input_copies_, shape.outputs * output_copies_)},
      vc_pointers_(std::size_t{shape.inputs} * input_copies_),
      drivers_(shape.outputs) {}

std::span<SwitchRequest> SpeedupRouter::allocate(std::span<SwitchRequest> requests) {
    // The wiring is fixed: a virtual channel has one copy of its input, and an input one of each output.
    for (SwitchRequest& request : requests) {
        const Lane& lane = switch_.lane(request.lane);
        request.input = static_cast<std::uint16_t>(lane.input * input_copies_ + lane.vc % input_copies_);
        request.output =
            static_cast<std::uint16_t>(request.output * output_copies_ + lane.input % output_copies_);
        request.tiebreak = static_cast<std::uint16_t>(request.tiebreak / mask_bits * mask_bits +
                                                      (lane.vc - vc_pointers_[request.input]) % mask_bits);
    }
    const std::span<SwitchRequest> winners = allocator_.match(requests);
    for (const SwitchRequest& winner : winners) vc_pointers_[winner.input] = switch_.lane(winner.lane).vc + 1;
    return winners;
}

void SpeedupRouter::hold(const Crossed& crossed) {
    const unsigned driver = shape_.driver(crossed.output);
    if (drivers_[driver].queue.empty()) sending_.push_back(driver);
    drivers_[driver].queue.push_back(crossed);
}

std::vector<Gauge> SpeedupRouter::gauges() const {
    std::vector<Gauge> gauges;
    for (unsigned output = 0; output < drivers_.size(); ++output) {
        gauges.push_back({"out" + std::to_string(output) + "_queue", 32,
                          [this, output] { return drivers_[output].queue.size(); }});
    }
    return gauges;
}

}  // namespace weft
