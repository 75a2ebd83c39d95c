#include <weft/fabric/network_interface.hpp>

namespace weft {

NetworkInterface::NetworkInterface(const sc_core::sc_module_name& name, NodeId node, RouterContext& context,
                                   ClockDomain& clock)
    : sc_module{name},
      context_{context},
      clock_{clock},
      inputs_{context.port_vcs, context.spec.buffer, context.arena},
      outputs_{1, context.port_vcs, context.spec.buffer, context.spec.router.vc_release, context.arena},
      ports_{clock.scheduler(), clock.attach(*this), 1, 1, context.arena},
      senders_(context.virtual_networks),
      dice_{Random{context.spec.seed, Random::Purpose::routing, node}},
      queues_(context.virtual_networks) {
    ports_.add_input(0, "in", inputs_, context.port_vcs);
    ports_.add_output(0, "out", outputs_, 0);
    for (unsigned network = 0; network < senders_.size(); ++network) {
        senders_[network].source = &queues_[network];
        senders_[network].vcs = bit_range(network * context.spec.vcs, context.spec.vcs);
        senders_[network].next.vc = mask_bits - 1;
    }
}

void NetworkInterface::send(const Packet& packet) {
    queues_[packet.virtual_network].push(packet);
    wake_for(senders_[packet.virtual_network]);
}

void NetworkInterface::attach(PacketSource& source) {
    senders_.front().source = &source;
    wake_for(senders_.front());
}

void NetworkInterface::resume() {
    const Cycle cycle = clock_.upcoming_cycle();
    last_resume_ = cycle;
    resume_at_ = std::min(resume_at_, cycle);
    clock_.wake_at(ports_.owner(), cycle);
}

Cycle NetworkInterface::oldest_waiting() const {
    Cycle oldest = never;
    for (const Sender& sender : senders_) oldest = std::min(oldest, sender.source->due());
    return oldest;
}

void NetworkInterface::wake_for(Sender& sender) {
    const Cycle due = std::max(sender.source->due(), clock_.upcoming_cycle());
    if (due == sender.alarm || due == never) return;
    sender.alarm = due;
    clock_.wake_at(ports_.owner(), due);
}

bool NetworkInterface::tick(Cycle now) {
    const bool more_to_eject = eject(now);
    return inject(now) || more_to_eject;
}

bool NetworkInterface::inject(Cycle now) {
    const auto count = static_cast<unsigned>(senders_.size());
    const auto after = [count](unsigned index) { return index + 1 == count ? 0 : index + 1; };
    bool sent = false;
    bool more = false;
    for (unsigned turn = 0, index = next_sender_; turn < count; ++turn, index = after(index)) {
        Sender& sender = senders_[index];
        if (!sent &&
            (sender.sending ? outputs_.credits(0, sender.next.vc) != 0 : start_packet(sender, now))) {
            outputs_.spend(0, sender.next.vc, sender.next.is_tail());
            ports_.send_flit(0, sender.next, 0);
            sender.sending = sender.next.behind-- != 0;
            next_sender_ = after(index);
            sent = true;
        }
        more |= has_work_after(sender, now);
    }
    return more;
}

bool NetworkInterface::start_packet(Sender& sender, Cycle now) {
    if (sender.source->due() > now) return false;
    const Mask usable = outputs_.with_credit(0, outputs_.available(0) & sender.vcs);
    if (usable == 0) return false;

    const PacketHandle handle = context_.packets.add(sender.source->take());
    Packet& packet = context_.packets[handle];
    packet.injected = now;
    packet.routers = 0;
    packet.route_state = context_.routing.start(packet.source, packet.destination, dice_);
    const unsigned vc = first_from(usable, sender.next.vc + 1);
    outputs_.take(0, vc);
    sender.next = {handle, static_cast<std::uint16_t>(packet.flits - 1), static_cast<std::uint16_t>(vc)};
    return true;
}

bool NetworkInterface::has_work_after(Sender& sender, Cycle now) {
    const Cycle due = sender.source->due();
    if (sender.sending || due <= now) return true;
    if (due != sender.alarm && due != never) {
        sender.alarm = due;
        clock_.scheduler().wake_at(ports_.owner(), due);
    }
    return false;
}

bool NetworkInterface::eject(Cycle now) {
    if (now >= resume_at_) {
        refused_ = 0;
        resume_at_ = last_resume_ > now ? last_resume_ : never;
    }
    for (Mask ready = inputs_.occupied(0) & ~refused_; ready != 0; ready &= ~refused_) {
        const unsigned vc = first_from(ready, next_input_vc_);
        if ((admitted_ & bit(vc)) == 0) {
            const Packet& packet = context_.packets[inputs_.front(vc).packet];
            if (!packet.sink->admit(packet)) {
                refused_ |= bit(vc);
                continue;
            }
            admitted_ |= bit(vc);
        }
        const Flit flit = inputs_.pop(vc);
        ports_.send_credit(0, vc, 0);
        next_input_vc_ = vc + 1;
        if (flit.is_tail()) {
            admitted_ ^= bit(vc);
            Packet& packet = context_.packets[flit.packet];
            packet.arrived = now;
            packet.sink->receive(packet);
            context_.packets.remove(flit.packet);
        }
        break;
    }
    return (inputs_.occupied(0) & ~refused_) != 0;
}

}  // namespace weft
