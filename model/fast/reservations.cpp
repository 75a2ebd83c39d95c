#include <weft/fast/reservations.hpp>

#include <weft/router/stage_timing.hpp>

namespace weft {

Reservations::Reservations(const NetworkSpec& spec, const Topology& topology, const Routing& routing)
    : routing_{routing}, port_flits_{spec.vcs * spec.buffer} {
    std::vector<unsigned> first_legs;
    unsigned count = topology.nodes();
    for (const RouterShape& shape : topology.routers) {
        first_legs.push_back(count);
        count += shape.outputs;
    }
    legs_.resize(count);
    for (RouterId router = 0; router < first_legs.size(); ++router) {
        const RouterShape& shape = topology.routers[router];
        for (unsigned output = 0; output < shape.outputs; ++output) {
            legs_[first_legs[router] + output].wires = &legs_[first_legs[router] + shape.driver(output)].link;
        }
    }

    const unsigned crossing = spec.router.switch_allocation_delay + spec.router.traversal_delay;
    const unsigned head_stages = StageTiming::head_delay(spec.router) - crossing;
    const auto lead = [&](Leg& leg, Port to, unsigned cycles) {
        leg.router = to.router;
        leg.port = static_cast<std::uint16_t>(to.index);
        leg.first_onward = first_legs[to.router];
        leg.head_cycles = cycles + head_stages;
        leg.body_cycles = cycles;
    };
    for (const Channel& channel : topology.channels) {
        leg_of_channel_.push_back(first_legs[channel.from.router] + channel.from.index);
        lead(legs_[leg_of_channel_.back()], channel.to, crossing + channel.latency);
    }
    for (NodeId node = 0; node < topology.nodes(); ++node) {
        const Terminal& terminal = topology.terminals[node];
        lead(legs_[node], terminal.injection, 1 + terminal.latency);
        Leg& last = legs_[first_legs[terminal.ejection.router] + terminal.ejection.index];
        last.head_cycles = last.body_cycles = crossing + terminal.latency;
        dice_.emplace_back(Random{spec.seed, Random::Purpose::routing, node});
    }
}

Cycle Reservations::reserve(Packet& packet, Cycle start) {
    const unsigned flits = packet.flits;
    Dice& dice = dice_[packet.source];
    Position at{.destination = packet.destination,
                .state = routing_.start(packet.source, packet.destination, dice)};
    Leg* leg = &legs_[packet.source];
    leg->flits += flits;
    const Span injection = book(leg->link, leg->link, start, flits, shelf_);
    Span span = injection;
    Cycle waited = 0;
    unsigned routers = 0;
    for (; leg->router != to_node; ++routers) {
        at.router = leg->router;
        at.input = leg->port;
        hops_.clear();
        routing_.route(at, hops_);
        const Hop& hop = hops_[hops_.size() == 1 ? 0 : dice.roll(static_cast<std::uint32_t>(hops_.size()))];
        at.state = hop.state;
        at.vc = static_cast<std::uint16_t>(lowest(hop.vcs));
        Leg& next = legs_[leg->first_onward + hop.port];
        next.flits += flits;
        const Cycle ready = span.head + leg->head_cycles;
        const Span booked = book(leg->input, *next.wires, ready, flits, shelf_);
        waited += booked.head - ready;
        span = {booked.head, std::max(booked.tail, span.tail + leg->body_cycles)};
        leg = &next;
    }
    packet.routers = routers;
    packet.injected = injection.head;
    packet.arrived = span.tail + leg->body_cycles;

    // A queue that is longer than all the buffers on the route reaches back to the source.
    return injection.tail + 1 + waited - std::min(waited, Cycle{routers} * port_flits_);
}

std::vector<std::uint64_t> Reservations::flits_by_channel() const {
    std::vector<std::uint64_t> flits;
    flits.reserve(leg_of_channel_.size());
    for (const unsigned leg : leg_of_channel_) flits.push_back(legs_[leg].flits);
    return flits;
}

std::uint64_t Reservations::flits() const {
    std::uint64_t flits = 0;
    for (std::size_t node = 0; node < dice_.size(); ++node) flits += legs_[node].flits;
    return flits;
}

}  // namespace weft
