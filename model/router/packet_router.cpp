#include <weft/router/packet_router.hpp>

namespace weft {

PacketRouter::PacketRouter(RouterId id, const RouterShape& shape, RouterContext& context,
                           const PacketLimit& limit, std::optional<Bubbles> bubbles)
    : VcRouter{id, shape, context},
      limit_{limit},
      stores_{context.spec.flow.control == FlowControl::store_and_forward},
      bubbles_{std::move(bubbles)} {}

Cycle PacketRouter::serve_heads_of(Worklist<LanesOf<PacketRouter>> routers, Cycle now) {
    Cycle busy_until = now;
    SwitchRequest* none = nullptr;
    while (!routers.empty())
        busy_until = std::max(busy_until, routers.take().owner->serve_packets(now, none));
    return busy_until;
}

Cycle PacketRouter::serve_packets(Cycle now, SwitchRequest*& end) {
    const auto request = [&](unsigned lane, Cycle& busy_until) {
        return request_room(lane, now, busy_until);
    };
    return serve_heads_with(now, end, request, [&](const VcRequest& winner) {
        assign(winner, now);
        const Lane& state = switch_.lane(winner.input);
        if (bubbles_) bubbles_->take_slot(state.output, state.output_vc, packet_flits(winner.input));
    });
}

VcRequest PacketRouter::request_room(unsigned lane, Cycle now, Cycle& busy_until) {
    const unsigned flits = packet_flits(lane);
    limit_.require(flits);
    if (stores_ && inputs_.fill(lane) < flits) return {};
    VcRequest request = request_with_room(lane, now, busy_until, flits);
    const Lane& state = switch_.lane(lane);

    if (bubbles_) request.vcs = bubbles_->usable(state.input, state.vc, state.output, request.vcs, outputs_);
    return request;
}

}  // namespace weft
