#include <weft/router/handshake_router.hpp>

#include <utility>

namespace weft {
namespace {

/// A packet changes its virtual channel only where the routing does not allow it.
unsigned next_vc(const Hop& hop, unsigned vc) {
    return first_from(hop.vcs, vc);
}

}  // namespace

HandshakeRouter::HandshakeRouter(RouterId id, const RouterShape& shape, RouterContext& context,
                                 Neighbourhood& around)
    : inputs_{shape.inputs * context.port_vcs, injection_depth(context.spec), context.arena},
      outputs_{shape.outputs, context.port_vcs, context.spec.buffer, VcRelease::tail_sent, context.arena},
      vcs_{context.port_vcs},
      id_{id},
      lanes_(inputs_.lanes()),
      ports_(shape.outputs),
      context_{context},
      around_{around},
      random_{context.spec.seed, Random::Purpose::selection, id} {
    around.routers[id] = this;
    for (unsigned lane = 0; lane < lanes_.size(); ++lane) {
        lanes_[lane].input = static_cast<std::uint16_t>(lane / vcs_);
        lanes_[lane].input_vc = static_cast<std::uint16_t>(lane % vcs_);
    }
    for (unsigned output = 0; output < shape.outputs; ++output) {
        if (around.peers[id][output]) continue;
        std::fill_n(outputs_.counters(output), vcs_, static_cast<Credits>(ejection_depth(context.spec)));
    }
}

template <class Change>
void HandshakeRouter::change_turn(Output& output, Change change) {
    const auto toggle = [&] {
        if (output.holders.empty()) return;
        const Mask lane = bit(output.holders[output.turn]);
        in_turn_ ^= lane;
        sharing_ ^= all_if(output.holders.size() > 1) & lane;
    };
    toggle();
    change();
    toggle();
}

bool HandshakeRouter::reserve_outputs(Cycle now) {
    const unsigned inputs = inputs_.lanes() / vcs_;
    // The first place goes round the inputs and one idle position, where Noxim has a port for a hub.
    const auto first = static_cast<unsigned>(now % (inputs + 1));
    const auto first_vc = static_cast<unsigned>(now % vcs_);
    bool missed = false;
    Mask heads = inputs_.occupied(0) & ~holding_;
    for (unsigned place = first; heads != 0; ++place) {
        if (place == inputs) place = 0;
        const unsigned base = (inputs == clockwise.size() ? clockwise[place] : place) * vcs_;
        for (const Mask input = bit_range(base, vcs_); (heads & input) != 0;) {
            const unsigned lane = first_from(heads & input, base + first_vc);
            heads ^= bit(lane);
            missed |= reserve(lane, now);
        }
    }
    return missed;
}

bool HandshakeRouter::reserve(unsigned lane, Cycle now) {
    Lane& state = lanes_[lane];
    Packet& packet = context_.packets[inputs_.front(lane).packet];
    if (state.hops.empty()) {
        ++packet.routers;
        context_.routing.route(
            {id_, packet.destination, packet.route_state, state.input, state.input_vc, now}, state.hops);
        if (state.hops.size() > 1 && context_.routing.is_oblivious())
            state.hops = {state.hops[random_.below(static_cast<std::uint32_t>(state.hops.size()))]};
    }
    const auto is_free = [&](const Hop& hop) {
        return (outputs_.available(hop.port) & bit(next_vc(hop, state.input_vc))) != 0;
    };
    const Hop* hop = &state.hops.front();
    if (state.hops.size() > 1) {
        const auto [least, most] = std::ranges::minmax(state.hops, {}, &Hop::rank);
        const unsigned last_rank = least.rank != most.rank && is_congested() ? most.rank : least.rank;
        // Drawing only when it can matter keeps the stream the same on a gated clock.
        const auto is_open = [&](const Hop& each) { return each.rank <= last_rank && is_free(each); };
        if (std::ranges::none_of(state.hops, is_open)) return false;
        hop = &select(state, packet, last_rank, now);
    }
    if (!is_free(*hop)) return state.hops.size() > 1;
    state.output = hop->port;
    state.vc = next_vc(*hop, state.input_vc);
    packet.route_state = hop->state;
    outputs_.take(state.output, state.vc);
    Output& output = ports_[state.output];
    change_turn(output, [&] { output.holders.push_back(lane); });
    holding_ |= bit(lane);
    state.hops.clear();
    return false;
}

const Hop& HandshakeRouter::select(const Lane& lane, const Packet& packet, unsigned last_rank, Cycle now) {
    const auto merit = [&](const Hop& hop) -> unsigned {
        if (context_.spec.selection == SelectionPolicy::random) return 0;
        if (context_.spec.selection == SelectionPolicy::neighbours) return room_beyond(hop, packet, now);
        const bool is_held = (outputs_.held(hop.port) & bit(next_vc(hop, lane.input_vc))) != 0;
        return is_held ? 0 : 1 + room(hop.port);
    };
    const Hop* best = &lane.hops.front();
    unsigned most = 0;
    unsigned ties = 0;
    for (const Hop& hop : lane.hops) {
        if (hop.rank > last_rank) continue;
        const unsigned own = merit(hop);
        if (own < most) continue;
        ties = own == most ? ties + 1 : 1;
        most = own;
        if (ties == 1 || random_.below(ties) == 0) best = &hop;
    }
    return *best;
}

void HandshakeRouter::release(unsigned lane) {
    Output& output = ports_[lanes_[lane].output];
    change_turn(output, [&] {
        std::erase(output.holders, lane);
        if (output.turn == output.holders.size()) output.turn = 0;
    });
    holding_ ^= bit(lane);
}

void HandshakeRouter::pass_turns(Cycle now) {
    const Cycle turns = (now + 1) / flit_period;
    const Cycle missed = turns - std::exchange(turns_passed_, turns);
    for (const unsigned lane : BitsOf{sharing_ & all_if(missed != 0)}) {
        Output& output = ports_[lanes_[lane].output];
        change_turn(output, [&] { output.turn = (output.turn + missed) % output.holders.size(); });
    }
}

Mask HandshakeRouter::one_per_input(Mask able) {
    Mask drawn = 0;
    for (Mask rest = able & in_turn_; rest != 0;) {
        const Mask input = bit_range(lanes_[lowest(rest)].input * vcs_, vcs_);
        rest &= ~input;
        Mask rivals = in_turn_ & input;
        if ((rivals & (rivals - 1)) != 0) {
            for (unsigned skip = random_.below(std::popcount(rivals)); skip != 0; --skip)
                rivals &= rivals - 1;
        }
        drawn |= bit(lowest(rivals));
    }
    return drawn & able;
}

bool HandshakeRouter::is_congested() const {
    const double limit = context_.spec.flow.congestion_threshold * context_.spec.buffer * vcs_;
    for (unsigned output = 0; output < ports_.size(); ++output) {
        if (around_.peers[id_][output] && outputs_.queue(output) > limit) return true;
    }
    return false;
}

unsigned HandshakeRouter::room(unsigned output) const {
    unsigned slots = 0;
    for (unsigned vc = 0; vc < vcs_; ++vc) slots += outputs_.credits(output, vc);
    return outputs_.held(output) == bit_range(0, vcs_) ? 0 : slots;
}

void HandshakeRouter::remember_room(Cycle now) {
    for (unsigned output = 0; output < ports_.size(); ++output) ports_[output].remembered_room = room(output);
    remembered_ = now;
}

unsigned HandshakeRouter::room_beyond(const Hop& hop, const Packet& packet, Cycle now) const {
    const std::optional<Port>& peer = around_.peers[id_][hop.port];
    if (!peer) return 0;
    const HandshakeRouter& next = *around_.routers[peer->router];
    context_.workspace().hops.clear();
    context_.routing.route(
        {peer->router, packet.destination, hop.state, static_cast<std::uint16_t>(peer->index),
         static_cast<std::uint16_t>(lowest(hop.vcs)), now},
        context_.workspace().hops);
    unsigned total = 0;
    for (const Hop& onward : context_.workspace().hops) {
        total += next.remembered_ == now ? next.ports_[onward.port].remembered_room : next.room(onward.port);
    }
    return total;
}

std::vector<Gauge> HandshakeRouter::gauges() const {
    return {{"acknowledge", static_cast<int>(lanes_.size()), [this] { return acknowledge_; }, true}};
}

std::optional<Need> HandshakeRouter::need(unsigned lane) const {
    const Lane& state = lanes_[lane];
    if ((holding_ & bit(lane)) != 0) return Need{state.output, bit(state.vc), true};
    if (state.hops.empty()) return std::nullopt;
    const Hop& hop = state.hops.front();
    return Need{hop.port, bit(next_vc(hop, state.input_vc)), false};
}

}  // namespace weft
