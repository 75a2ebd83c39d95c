#pragma once

#include <optional>

#include <weft/router/bubbles.hpp>
#include <weft/router/packet_limit.hpp>
#include <weft/router/vc_router.hpp>

namespace weft {

/// Gives buffers to whole packets: a head takes a virtual channel only if the next buffer has room for all
/// its flits. That is virtual cut-through. Under store-and-forward the head also waits for its tail.
class PacketRouter : public VcRouter {
public:
    PacketRouter(RouterId id, const RouterShape& shape, RouterContext& context, const PacketLimit& limit,
                 std::optional<Bubbles> bubbles);

    template <class Links>
    bool step(Cycle now, Links& links) {
        return step_with(
            now, links, [&](SwitchRequest*& end) { return serve_packets(now, end); },
            [&](std::span<SwitchRequest> requests) { allocate_and_traverse(requests, now, links); });
    }

    static Cycle serve_heads_of(Worklist<LanesOf<PacketRouter>> routers, Cycle now);

private:
    Cycle serve_packets(Cycle now, SwitchRequest*& end);
    VcRequest request_room(unsigned lane, Cycle now, Cycle& busy_until);
    [[nodiscard]] unsigned packet_flits(unsigned lane) const { return inputs_.front(lane).behind + 1; }

    const PacketLimit& limit_;
    bool stores_;
    std::optional<Bubbles> bubbles_;
};

}  // namespace weft
