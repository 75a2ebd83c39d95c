#include <weft/fast/reservations.hpp>

namespace weft {

Reservations::Reservations(const NetworkSpec& spec, const Topology& topology, const Routing& routing,
                           unsigned virtual_networks)
    : routing_{routing},
      virtual_networks_{virtual_networks},
      vcs_{spec.vcs},
      buffer_{spec.buffer},
      queues_(std::size_t{topology.nodes()} * virtual_networks) {
    std::vector<unsigned> first_legs;
    unsigned count = topology.nodes();
    for (const RouterShape& shape : topology.routers) {
        first_legs.push_back(count);
        count += shape.outputs;
    }
    legs_.resize(count);

    const auto leave = [&](Port from) -> Leg& {
        Leg* outputs = &legs_[first_legs[from.router]];
        outputs[from.index].wires = &outputs[topology.routers[from.router].driver(from.index)].link;
        return outputs[from.index];
    };
    const auto lead = [&](Leg& leg, Port to, const LegTiming& timing) {
        leg.timing = timing;
        leg.router = to.router;
        leg.port = static_cast<std::uint16_t>(to.index);
        leg.first_onward = first_legs[to.router];
    };
    for (const Channel& channel : topology.channels) {
        leg_of_channel_.push_back(first_legs[channel.from.router] + channel.from.index);
        lead(leave(channel.from), channel.to, channel_timing(spec, topology, channel));
    }
    for (NodeId node = 0; node < topology.nodes(); ++node) {
        const Terminal& terminal = topology.terminals[node];
        lead(legs_[node], terminal.injection, injection_timing(spec, topology, terminal));
        leave(terminal.ejection).timing = ejection_timing(spec, topology, terminal);
        dice_.emplace_back(Random{spec.seed, Random::Purpose::routing, node});
    }
}

inline Reservations::Leg& Reservations::next_leg(const Leg& leg, Position& at, Dice& dice) {
    at.router = leg.router;
    at.input = leg.port;
    hops_.clear();
    routing_.route(at, hops_);
    const Hop& hop = hops_[hops_.size() == 1 ? 0 : dice.roll(static_cast<std::uint32_t>(hops_.size()))];
    at.state = hop.state;
    single_file_ |= std::has_single_bit(hop.vcs);
    at.vc = static_cast<std::uint16_t>(lowest(hop.vcs));
    return legs_[leg.first_onward + hop.port];
}

Cycle Reservations::reserve(Packet& packet, Cycle start) {
    const unsigned flits = packet.flits;
    Dice& dice = dice_[packet.source];
    Position at{.destination = packet.destination,
                .state = routing_.start(packet.source, packet.destination, dice)};
    Calendar& queue = queues_[packet.source * virtual_networks_ + packet.virtual_network];
    Leg* leg = &legs_[packet.source];
    leg->flits += flits;
    const Span injection = book(queue, leg->link, start, flits, shelf_);

    Span span = injection;
    unsigned routers = 0;
    Cycle waited = 0;
    Cycle longest_wait = 0;
    Cycle overtaken = 0;
    Cycle stall = 0;
    Cycle slack = 0;
    while (leg->router != to_node) {
        Leg& next = next_leg(*leg, at, dice);
        const Cycle ready = span.head + leg->timing.head;
        const Span booked = book(leg->input, *next.wires, ready, flits, shelf_);
        span = {booked.head, std::max(booked.tail, span.tail + leg->timing.body)};
        const Cycle wait = booked.head - ready;
        waited += wait;
        longest_wait = std::max(longest_wait, wait);

        // Taking turns with a longer packet, this one would not have had to wait for its end.
        overtaken += std::max<Cycle>(std::min<Cycle>(wait, next.last_length), flits) - flits;
        next.last_length = packet.flits;
        next.flits += flits;

        // The tail stays at the source until the flits that do not fit in the buffers so far have moved on.
        if (const unsigned buffered = ++routers * buffer_; flits > buffered) {
            slack += buffer_ - std::min(buffer_, leg->timing.head_credit_loop());
            const Cycle gaps = booked.tail - booked.head - (flits - 1);
            const Cycle late = waited + gaps * (flits - 1 - buffered) / (flits - 1);
            stall = std::max(stall + slack, late) - slack;
        }
        leg = &next;
    }
    packet.routers = routers;
    packet.injected = injection.head;
    packet.arrived = span.tail + leg->timing.body;
    if (vcs_ > 1) {
        // Taking turns would also have delayed the packet ahead, whose time is already given out. Charging
        // that here keeps the mean. A packet is as slow as its slowest link, so only the worst wait counts.
        packet.arrived += std::min<Cycle>(longest_wait, flits - 1) - overtaken;
    }

    // A queue that is longer than all the buffers on the route reaches back to the source.
    stall = std::max(stall, waited - std::min(waited, Cycle{routers} * vcs_ * buffer_));
    if (stall != 0) book(queue, queue, injection.tail + 1, stall, shelf_);

    load_.add(packet, waited, span.head + leg->timing.body - injection.head - waited + flits - 1);
    return injection.tail + 1 + stall;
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

bool Reservations::near_saturation() const {
    std::uint64_t busiest = 0;
    for (const Leg& leg : legs_) busiest = std::max(busiest, leg.flits);
    return shelf_.forgotten != 0 || load_.is_heavy(busiest, single_file_);
}

}  // namespace weft
