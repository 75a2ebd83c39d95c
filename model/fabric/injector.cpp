#include <weft/fabric/injector.hpp>

#include <weft/core/flit_watcher.hpp>
#include <weft/routing/by_network.hpp>

namespace weft {

Injector::Injector(NodeId node, RouterContext& context, ClockDomain& clock, CycleMap cycles, Ports& ports)
    : holds_{context.spec.router.hold_switch},
      senders_(context.virtual_networks, &context.arena.resource()),
      outputs_{1, context.port_vcs, context.spec.buffer, context.spec.router.vc_release, context.arena},
      ports_{ports},
      context_{context},
      clock_{clock},
      cycles_{cycles},
      id_{clock.attach("inject", *this)},
      dice_{Random{context.spec.seed, Random::Purpose::routing, node}},
      queues_(context.virtual_networks) {
    if (context.spec.flow.throttle.rate < 1)
        throttle_ = std::make_unique<Throttle>(context.spec.flow.throttle);
    has_rule_ = throttle_ != nullptr;
    const std::vector<unsigned>& counts = context.spec.vc_counts;
    for (unsigned network = 0; network < senders_.size(); ++network) {
        networks_.push_back(
            {bit_range(context.first_vcs[network], counts.empty() ? context.spec.vcs : counts[network]),
             counts.empty() ? 0 : network_mark(network)});
        senders_[network].source = &queues_[network];
    }
}

void Injector::send(const Packet& packet) {
    queues_[packet.virtual_network].push(packet);
    expect(queues_[packet.virtual_network]);
}

void Injector::attach(PacketSource& source) {
    if (senders_.front().source == queues_.data()) senders_.front().source = &source;
    if (std::ranges::count(senders_, &source, &Sender::source) == 0) {
        senders_.push_back({&source});
        has_rule_ = has_rule_ || context_.spec.arbitration >= Arbitration::age;
    }
    expect(source);
}

void Injector::expect(const PacketSource& source) {
    // An alarm for the present cycle must stand: the injector may not have had its tick yet.
    const Cycle due = std::max(cycles_.local_from(source.due()), clock_.upcoming_cycle());
    if (due >= alarm_) return;
    alarm_ = due;
    clock_.wake_at(id_, alarm_);
}

Cycle Injector::oldest_waiting() const {
    Cycle oldest = never;
    for (unsigned index = 0; index < senders_.size(); ++index) oldest = std::min(oldest, first_due(index));
    return oldest;
}

bool Injector::tick(Cycle now) {
    if (now >= alarm_) answer_alarm(now);
    if (has_rule_) [[unlikely]] {
        send_by_rule(now);
    } else {
        send_flit(now, active_);
    }
    return active_ != 0;
}

[[gnu::noinline, gnu::flatten]] void Injector::answer_alarm(Cycle now) {
    alarm_ = never;
    for (const unsigned index : BitsOf{bit_range(0, senders_.size()) & ~active_}) poll(index, now);
}

[[gnu::noinline]] void Injector::send_by_rule(Cycle now) {
    if (active_ == 0) return;
    if (!throttle_) {
        send_by_precedence(now);
    } else if (!throttle_->allows(now)) {
        ports_.keep_clock_until(now + 1);
    } else if (send_by_precedence(now)) {
        throttle_->sent(now);
    } else {
        throttle_->blocked(now);
    }
}

bool Injector::send_by_precedence(Cycle now) {
    for (const unsigned index : BitsOf{active_}) {
        if (Sender& sender = senders_[index]; !sender.sending)
            sender.precedence = sender.source->precedence();
    }
    for (Mask untried = active_; untried != 0;) {
        Mask best = 0;
        for (const unsigned index : BitsOf{untried}) {
            const auto order =
                senders_[index].precedence <=> senders_[best == 0 ? index : lowest(best)].precedence;
            if (std::is_lteq(order)) best = (std::is_eq(order) ? best : 0) | bit(index);
        }
        if (send_flit(now, best)) return true;
        untried ^= best;
    }
    return false;
}

[[gnu::always_inline]] inline bool Injector::send_flit(Cycle now, Mask senders) {
    for (Mask untried = senders; untried != 0;) {
        const unsigned index = first_from(untried, next_sender_);
        untried ^= bit(index);
        Sender& sender = senders_[index];
        if (sender.sending ? outputs_.credits(0, sender.vc) == 0 : !start_packet(index, now)) continue;
        outputs_.spend(0, sender.vc, sender.next.is_tail());
        ports_.send_flit(0, sender.vc, sender.next, now);
        if (context_.watcher != nullptr)
            context_.watcher->injected(context_.packets[sender.next.packet], sender.next,
                                       cycles_.network_from(now));
        next_sender_ = holds_ && !sender.next.is_tail() ? index : index + 1;
        if (sender.next.behind-- == 0) end_packet(index, now);
        return true;
    }
    return false;
}

[[gnu::noinline, gnu::flatten]] void Injector::end_packet(unsigned index, Cycle now) {
    senders_[index].sending = false;
    poll(index, now);
}

void Injector::poll(unsigned index, Cycle now) {
    const Cycle due = cycles_.local_from(first_due(index));
    if (due <= now) {
        active_ |= bit(index);
        return;
    }
    active_ &= ~bit(index);
    if (due < alarm_) {
        alarm_ = due;
        clock_.scheduler().wake_at(id_, due);
    }
}

[[gnu::noinline, gnu::flatten]] bool Injector::start_packet(unsigned index, Cycle now) {
    poll(index, now);  // a source may have been stopped since it was last asked
    Sender& sender = senders_[index];
    const bool queued = index < queues_.size() && cycles_.local_from(queues_[index].due()) <= now;
    PacketSource& source = queued ? queues_[index] : *sender.source;
    const VirtualNetwork& network = networks_[source.choose(cycles_.network_from(now))];
    const auto vc = outputs_.first_with_credit(0, outputs_.available(0) & network.vcs, sender.vc + 1);
    if (!vc || (active_ & bit(index)) == 0) return false;

    if (context_.spec.arbitration == Arbitration::age && queued) queues_[index].rank(now);
    const PacketHandle handle = context_.packets.add(source.take());
    Packet& packet = context_.packets[handle];
    packet.injected = cycles_.network_from(now);
    packet.routers = 0;
    if (packet.injected >= context_.first_outage && is_lost(handle, now)) return false;
    packet.route_state = context_.routing.start(packet.source, packet.destination, dice_) | network.mark;
    outputs_.take(0, *vc);
    sender.vc = *vc;
    sender.next = {handle, packet.flits - 1U};
    sender.sending = true;
    return true;
}

[[gnu::cold, gnu::noinline]] bool Injector::is_lost(PacketHandle handle, Cycle now) {
    Packet packet = context_.packets[handle];
    const Routing& routing = context_.routing;
    if (packet.injected < std::min(routing.lifetime(packet.source), routing.lifetime(packet.destination))) {
        return false;
    }
    context_.packets.remove(handle);
    packet.arrived = packet.injected;
    packet.sink->lose(packet);
    clock_.scheduler().keep_clock_until(now + 1);
    return true;
}

}  // namespace weft
