#include <weft/router/unbuffered_router.hpp>

namespace weft {

UnbufferedRouter::UnbufferedRouter(RouterId id, const RouterShape& shape, RouterContext& context,
                                   unsigned depth)
    : id_{id},
      shape_{shape},
      context_{context},
      inputs_{shape.inputs * context.port_vcs, depth, context.arena},
      outputs_{shape.outputs, context.port_vcs, 0, VcRelease::tail_sent, context.arena},
      random_{context.spec.seed, Random::Purpose::selection, id},
      older_{&context.packets},
      memo_{context.routing, context.nodes, context.spec.vcs, context.arena} {}

unsigned UnbufferedRouter::route(Flit flit, unsigned input, Flight& flight) {
    const NodeId destination = context_.packets[flit.packet].destination;
    if (memo_.knows(destination, flight.state)) return memo_.port(destination);
    const Position at{id_, destination, flight.state, static_cast<std::uint16_t>(input), flight.vc};
    Hops& hops = context_.workspace().hops;
    hops.clear();
    context_.routing.route(at, hops);
    memo_.note(at, hops);
    const Hop& hop = hops[hops.size() == 1 ? 0 : random_.below(hops.size())];
    flight.state = hop.state;
    flight.vc = static_cast<std::uint16_t>(lowest(hop.vcs));
    return hop.port;
}

}  // namespace weft
