#include <weft/fabric/unbuffered_interface.hpp>

#include <weft/router/deflection_router.hpp>

namespace weft {

UnbufferedInterface::UnbufferedInterface(const sc_core::sc_module_name& name, const InterfaceSite& site,
                                         ArrivedFlits& arrived, unsigned credits)
    : NetworkInterface{name, site},
      context_{site.context},
      outputs_{1, context_.port_vcs, credits, VcRelease::tail_sent, context_.arena},
      clock_{site.clock},
      arrived_{arrived},
      inputs_{context_.port_vcs, MinbdRouter::ejections, context_.arena},
      process_{clock_.attach("tick", *this)},
      dice_{Random{context_.spec.seed, Random::Purpose::routing, site.node}},
      networks_(context_.virtual_networks) {
    ports().add_input(0, "in", inputs_, context_.port_vcs, process_);
    ports().add_output(0, "out", outputs_, 0);
}

void UnbufferedInterface::send(const Packet& packet) {
    networks_[packet.virtual_network].queue.push(packet);
    expect(packet.created);
}

void UnbufferedInterface::attach(PacketSource& source) {
    networks_.front().source = &source;
    expect(source.due());
}

void UnbufferedInterface::expect(Cycle due) {
    if (due >= alarm_) return;
    alarm_ = std::max(due, clock_.upcoming_cycle());
    wake_at(alarm_);
}

void UnbufferedInterface::resume() {
    resumes_.push_back(clock_.upcoming_cycle());
    wake_at(resumes_.back());
}

Cycle UnbufferedInterface::oldest_waiting() const {
    Cycle oldest = never;
    for (const VirtualNetwork& network : networks_) oldest = std::min(oldest, network.source->due());
    return oldest;
}

bool UnbufferedInterface::tick(Cycle now) {
    if (now >= alarm_) alarm_ = never;
    if (!resumes_.empty() && resumes_.front() <= now) {
        while (!resumes_.empty() && resumes_.front() <= now) resumes_.pop_front();
        for (VirtualNetwork& network : networks_) hand_over(network, now);
    }
    while (inputs_.occupied(0) != 0) {
        const unsigned lane = lowest(inputs_.occupied(0));
        const Flit flit = inputs_.pop(lane);
        lane == 0 ? reassemble(flit, now) : receive_control(lane, now);
    }
    return transmit(now);
}

bool UnbufferedInterface::has_flit(Cycle now) {
    if (next_) return true;
    if (const Cycle due = oldest_waiting(); due > now) {
        expect(due);
        return false;
    }
    do {
        turn_ = turn_ + 1 == networks_.size() ? 0 : turn_ + 1;
    } while (networks_[turn_].source->due() > now);
    start_packet(networks_[turn_], now);
    return true;
}

void UnbufferedInterface::start_packet(VirtualNetwork& network, Cycle now) {
    if (context_.spec.arbitration == Arbitration::age) network.queue.rank(now);
    const PacketHandle handle = context_.packets.add(network.source->take());
    Packet& packet = context_.packets[handle];
    packet.injected = now;
    packet.routers = 0;
    packet.route_state = 0;
    if (handle >= arrived_.size()) arrived_.resize(handle + 1);
    arrived_[handle] = 0;
    next_ = {handle, packet.flits - 1U};
}

Flit UnbufferedInterface::take_flit() {
    const Flit flit = *next_;
    if (next_->behind-- == 0) next_.reset();
    return flit;
}

RouteState UnbufferedInterface::start_route(Flit flit) {
    const Packet& packet = context_.packets[flit.packet];
    return context_.routing.start(packet.source, packet.destination, dice_);
}

void UnbufferedInterface::reassemble(Flit flit, Cycle now) {
    const Packet& packet = context_.packets[flit.packet];
    if (++arrived_[flit.packet] != packet.flits) return;
    VirtualNetwork& network = networks_[packet.virtual_network];
    network.whole.push_back(flit.packet);
    if (network.whole.size() == 1) hand_over(network, now);
}

void UnbufferedInterface::hand_over(VirtualNetwork& network, Cycle now) {
    for (; !network.whole.empty(); network.whole.pop_front()) {
        Packet& packet = context_.packets[network.whole.front()];
        if (!packet.sink->admit(packet)) return;
        packet.arrived = now;
        packet.sink->receive(packet);
        context_.packets.remove(network.whole.front());
    }
}

}  // namespace weft
