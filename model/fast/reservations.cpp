#include <weft/fast/reservations.hpp>

#include <array>
#include <utility>

namespace weft {
namespace {

constexpr unsigned few_flits = 8;

}  // namespace

Reservations::Reservations(const NetworkSpec& spec, const Topology& topology, const Routing& routing,
                           unsigned virtual_networks)
    : virtual_networks_{virtual_networks},
      vcs_{spec.vcs},
      buffer_{spec.buffer},
      clock_{LegTimer::timebase(spec.clock_hertz)},
      legs_{spec, topology},
      queues_(std::size_t{topology.nodes()} * virtual_networks),
      guide_{topology, routing, spec.seed} {
    const Clocks clocks{spec, topology};
    for (NodeId node = 0; node < topology.nodes(); ++node)
        node_clocks_.push_back(LegTimer::timebase(clocks.of_node(node)));
    if (!legs_.has_crossings && std::ranges::count(node_clocks_, clock_) == topology.nodes())
        simple_flits_ = std::min(buffer_, few_flits);
}

template <bool Simple>
inline Span Reservations::travel(Leg& leg, Span sent, unsigned flits, Waits& waits) {
    if (Simple || !leg.crossing) [[likely]]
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

template <unsigned SimpleFlits>
[[gnu::flatten]] Cycle Reservations::book_trip(Packet& packet, Cycle start) {
    constexpr bool simple = SimpleFlits != 0;
    const unsigned flits = simple ? SimpleFlits : packet.flits;
    const auto book_flits = [&](Calendar& first, Calendar& second, Cycle from) {
        return simple ? book_few<SimpleFlits>(first, second, from, shelf_)
                      : book(first, second, from, flits, shelf_);
    };
    const auto from_node = [&](NodeId node, Cycle cycle) {
        return simple ? cycle : convert(cycle, node_clocks_[node], clock_);
    };
    const Timebase& source_clock = simple ? clock_ : node_clocks_[packet.source];
    const std::uint8_t* const known_ports = guide_.begin(packet.source, packet.destination);
    Calendar& queue = queues_[std::size_t{packet.source} * virtual_networks_ + packet.virtual_network];
    Leg* leg = &legs_.all[packet.source];
    leg->flits += flits;
    use_clock(source_clock);
    const Span injection = book_flits(queue, leg->link, convert(start, clock_, source_clock));

    Waits waits;
    unsigned routers = 0;
    Cycle overtaken = 0;
    Cycle stall = 0;
    Cycle slack = 0;
    Span ready = travel<simple>(*leg, injection, flits, waits);
    while (leg->router != Leg::to_node) {
        Leg& next = leg->onward[guide_.output(known_ports, leg->router, leg->port)];
        const Span booked = book_flits(leg->input, *next.driver, ready.head);
        const Cycle wait = booked.head - ready.head;
        waits.add(wait);
        next.flits += flits;

        // Taking turns with a longer packet, this one would not have had to wait for its end.
        overtaken += std::max<Cycle>(std::min<Cycle>(wait, next.last_length), flits) - flits;
        next.last_length = packet.flits;

        // The tail stays at the source until the flits that do not fit in the buffers so far have moved on.
        if (const Cycle buffered = Cycle{++routers} * buffer_; !simple && flits > buffered) {
            slack += leg->spare_buffer;
            const Cycle gaps = booked.tail - booked.head - (flits - 1);
            const Cycle late = waits.total + gaps * (flits - 1 - buffered) / (flits - 1);
            stall = std::max(stall + slack, late) - slack;
        }
        ready = travel<simple>(next, {booked.head, std::max(booked.tail, ready.tail)}, flits, waits);
        leg = &next;
    }

    // Taking turns would also have delayed the packet ahead, whose time is already given out. Charging that
    // here keeps the mean. A packet is as slow as its slowest link, so only the worst wait counts.
    const bool has_crossings = !simple && legs_.has_crossings;
    const Cycle length = has_crossings ? ready.tail - ready.head : flits - 1;
    const Cycle turns = std::min(waits.longest, length) - (has_crossings ? 0 : overtaken);
    packet.routers = routers;
    packet.injected = from_node(packet.source, injection.head);
    packet.arrived = from_node(packet.destination, ready.tail + (vcs_ > 1 ? turns : 0));
    const Cycle trip = from_node(packet.destination, ready.head + length) - packet.injected;
    load_.add(packet, waits.total, trip - std::min(trip, waits.total));

    // A queue that is longer than all the buffers on the route reaches back to the source.
    stall = std::max(stall, waits.total - std::min(waits.total, Cycle{routers} * vcs_ * buffer_));
    if (stall != 0) {
        use_clock(source_clock);
        book(queue, queue, injection.tail + 1, stall, shelf_);
    }
    return from_node(packet.source, injection.tail + 1 + stall);
}

Cycle Reservations::reserve(Packet& packet, Cycle start) {
    static constexpr auto by_flits = []<unsigned... Flits>(std::integer_sequence<unsigned, Flits...>) {
        return std::array{&Reservations::book_trip<Flits>...};
    }
    (std::make_integer_sequence<unsigned, few_flits + 1>{});
    return (this->*by_flits[packet.flits <= simple_flits_ ? packet.flits : 0])(packet, start);
}

std::vector<std::uint64_t> Reservations::flits_by_channel() const {
    std::vector<std::uint64_t> flits;
    flits.reserve(legs_.by_channel.size());
    for (const Leg* leg : legs_.by_channel) flits.push_back(leg->flits);
    return flits;
}

std::uint64_t Reservations::flits() const {
    std::uint64_t flits = 0;
    for (std::size_t node = 0; node < node_clocks_.size(); ++node) flits += legs_.all[node].flits;
    return flits;
}

bool Reservations::near_saturation() const {
    Cycle busiest = 0;
    for (const Leg& leg : legs_.all) busiest = std::max(busiest, leg.flits * leg.per_flit / clock_.period);
    return shelf_.forgotten != 0 || load_.is_heavy(busiest, guide_.met_single_file());
}

}  // namespace weft
