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
      older_{&context.packets} {}

unsigned UnbufferedRouter::route(Flit flit, unsigned input, Flight& flight) {
    Hops& hops = context_.workspace().hops;
    hops.clear();
    const NodeId destination = context_.packets[flit.packet].destination;
    context_.routing.route({id_, destination, flight.state, static_cast<std::uint16_t>(input), flight.vc},
                           hops);
    const Hop& hop = hops[hops.size() == 1 ? 0 : random_.below(hops.size())];
    flight.state = hop.state;
    flight.vc = static_cast<std::uint16_t>(lowest(hop.vcs));
    return hop.port;
}

}  // namespace weft
