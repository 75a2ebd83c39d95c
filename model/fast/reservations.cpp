#include <weft/fast/reservations.hpp>

namespace weft {
namespace {

/// Whether a hop depends only on the router and the destination, and a table of all stays in cache.
bool worth_remembering(const Routing& routing, const Topology& topology) {
    constexpr std::size_t most_entries = 1U << 16U;
    const RoutingTraits& traits = routing.traits();
    return traits.reads == Reads::no_input && traits.state_bits == 0 &&
           topology.routers.size() * topology.nodes() <= most_entries;
}

}  // namespace

Reservations::Reservations(const NetworkSpec& spec, const Topology& topology, const Routing& routing,
                           unsigned virtual_networks)
    : routing_{routing},
      virtual_networks_{virtual_networks},
      vcs_{spec.vcs},
      buffer_{spec.buffer},
      clock_{LegTimer::timebase(spec.clock_hertz)},
      legs_{spec, topology},
      queues_(std::size_t{topology.nodes()} * virtual_networks),
      routers_{topology.routers.size()},
      known_ports_(worth_remembering(routing, topology) ? routers_ * topology.nodes() : 0) {
    for (NodeId node = 0; node < topology.nodes(); ++node) {
        dice_.emplace_back(Random{spec.seed, Random::Purpose::routing, node});
        node_clocks_.push_back(LegTimer::timebase(Clocks{spec, topology}.of_node(node)));
    }
}

inline Leg& Reservations::next_leg(const Leg& leg, Position& at, Dice& dice) {
    if (known_ports_.empty()) return leg.onward[route(leg, at, dice)];
    std::uint16_t& known = known_ports_[at.destination * routers_ + leg.router];
    if (known != 0) return leg.onward[known - 1];
    const unsigned port = route(leg, at, dice);
    if (hops_.size() == 1) known = static_cast<std::uint16_t>(port + 1);
    return leg.onward[port];
}

inline unsigned Reservations::route(const Leg& leg, Position& at, Dice& dice) {
    at.router = leg.router;
    at.input = leg.port;
    hops_.clear();
    routing_.route(at, hops_);
    const Hop& hop = hops_[hops_.size() == 1 ? 0 : dice.roll(static_cast<std::uint32_t>(hops_.size()))];
    at.state = hop.state;
    at.vc = static_cast<std::uint16_t>(lowest(hop.vcs));
    single_file_ |= (hop.vcs & (hop.vcs - 1)) == 0;
    return hop.port;
}

inline Span Reservations::travel(Leg& leg, Span sent, unsigned flits, Waits& waits) {
    if (!leg.crossing) [[likely]]
        return {sent.head + leg.head_cycles, sent.tail + leg.body_cycles};
    Cycle wait = 0;
    const Span ready = cross(leg, sent, flits, wait);
    waits.add(wait);
    return ready;
}

[[gnu::noinline]] Span Reservations::cross(Leg& leg, Span sent, unsigned flits, Cycle& wait) {
    const LegTiming& timing = leg.crossing->timing;
    const LinkTiming::Spec& link = timing.link.spec();
    const auto enters = [&](Cycle won) {
        return timing.link.cross(link.sender, link.wire, won + timing.to_link);
    };
    const auto arrives = [&](Cycle phit) {
        return timing.link.cross(link.wire, link.receiver, phit + link.latency);
    };

    use_clock(link.wire);
    Calendar& wires = leg.crossing->wires;
    const Span booked = book(wires, wires, enters(sent.head), Cycle{flits} * link.phits, shelf_);
    wait = booked.head - enters(sent.head);
    const Cycle head = arrives(booked.head + link.phits - 1);
    const Cycle tail = arrives(std::max(booked.tail, enters(sent.tail) + link.phits - 1));
    use_clock(link.receiver);
    if (leg.router != Leg::to_node) return {head + timing.head_stages, tail};

    // A node takes one flit in each of its own cycles.
    const Span taken = book(leg.input, leg.input, head, flits, shelf_);
    wait += taken.head - head;
    return {taken.head, std::max(taken.tail, tail)};
}

Cycle Reservations::reserve(Packet& packet, Cycle start) {
    const unsigned flits = packet.flits;
    Dice& dice = dice_[packet.source];
    Position at{.destination = packet.destination,
                .state = routing_.start(packet.source, packet.destination, dice)};
    const Timebase& source_clock = node_clocks_[packet.source];
    Calendar& queue = queues_[std::size_t{packet.source} * virtual_networks_ + packet.virtual_network];
    Leg* leg = &legs_.all[packet.source];
    leg->flits += flits;
    use_clock(source_clock);
    const Span injection = book(queue, leg->link, convert(start, clock_, source_clock), flits, shelf_);

    Waits waits;
    unsigned routers = 0;
    Cycle overtaken = 0;
    Cycle stall = 0;
    Cycle slack = 0;
    Span ready = travel(*leg, injection, flits, waits);
    while (leg->router != Leg::to_node) {
        Leg& next = next_leg(*leg, at, dice);
        const Span booked = book(leg->input, *next.driver, ready.head, flits, shelf_);
        const Cycle wait = booked.head - ready.head;
        waits.add(wait);
        next.flits += flits;

        // Taking turns with a longer packet, this one would not have had to wait for its end.
        overtaken += std::max<Cycle>(std::min<Cycle>(wait, next.last_length), flits) - flits;
        next.last_length = packet.flits;

        // The tail stays at the source until the flits that do not fit in the buffers so far have moved on.
        if (const Cycle buffered = Cycle{++routers} * buffer_; flits > buffered) {
            slack += leg->spare_buffer;
            const Cycle gaps = booked.tail - booked.head - (flits - 1);
            const Cycle late = waits.total + gaps * (flits - 1 - buffered) / (flits - 1);
            stall = std::max(stall + slack, late) - slack;
        }
        ready = travel(next, {booked.head, std::max(booked.tail, ready.tail)}, flits, waits);
        leg = &next;
    }

    // Taking turns would also have delayed the packet ahead, whose time is already given out. Charging that
    // here keeps the mean. A packet is as slow as its slowest link, so only the worst wait counts.
    const Cycle length = legs_.has_crossings ? ready.tail - ready.head : flits - 1;
    const Cycle turns = std::min(waits.longest, length) - (legs_.has_crossings ? 0 : overtaken);
    const auto at_destination = [&](Cycle cycle) {
        return convert(cycle, node_clocks_[packet.destination], clock_);
    };
    packet.routers = routers;
    packet.injected = convert(injection.head, source_clock, clock_);
    packet.arrived = at_destination(ready.tail + (vcs_ > 1 ? turns : 0));
    const Cycle trip = at_destination(ready.head + length) - packet.injected;
    load_.add(packet, waits.total, trip - std::min(trip, waits.total));

    // A queue that is longer than all the buffers on the route reaches back to the source.
    stall = std::max(stall, waits.total - std::min(waits.total, Cycle{routers} * vcs_ * buffer_));
    if (stall != 0) {
        use_clock(source_clock);
        book(queue, queue, injection.tail + 1, stall, shelf_);
    }
    return convert(injection.tail + 1 + stall, source_clock, clock_);
}

std::vector<std::uint64_t> Reservations::flits_by_channel() const {
    std::vector<std::uint64_t> flits;
    flits.reserve(legs_.by_channel.size());
    for (const Leg* leg : legs_.by_channel) flits.push_back(leg->flits);
    return flits;
}

std::uint64_t Reservations::flits() const {
    std::uint64_t flits = 0;
    for (std::size_t node = 0; node < dice_.size(); ++node) flits += legs_.all[node].flits;
    return flits;
}

bool Reservations::near_saturation() const {
    Cycle busiest = 0;
    for (const Leg& leg : legs_.all) busiest = std::max(busiest, leg.flits * leg.per_flit / clock_.period);
    return shelf_.forgotten != 0 || load_.is_heavy(busiest, single_file_);
}

}  // namespace weft
