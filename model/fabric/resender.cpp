#include <weft/fabric/resender.hpp>

namespace weft {
namespace {

PacketHandle handle_of(const Packet& packet) {
    return static_cast<PacketHandle>(packet.tag);
}

}  // namespace

void Resender::add_noise(Link& link, bool leads_to_node) {
    link.observe(noise_.emplace_back(*this, static_cast<std::uint32_t>(noise_.size()), leads_to_node));
}

void Resender::Noise::flit_sent(unsigned /*vc*/, Flit flit, const Passage& /*passage*/) {
    if (errors_.strikes()) resender_.damage(resender_.packets_[flit.packet]);
    if (!leads_to_node_ || !flit.is_tail()) return;
    const Packet& packet = resender_.packets_[flit.packet];
    if (resender_.state_of(packet) == State::intact) resender_.good_flits_ += packet.flits;
}

void Resender::damage(Packet& packet) {
    if (state_of(packet) != State::intact) return;  // a nack has no data to damage
    if (packet.sink != this) {
        packet.tag = originals_.add(packet);
        packet.sink = this;
        states_.resize(std::max<std::size_t>(states_.size(), packet.tag + 1));
    }
    states_[packet.tag] = State::damaged;
}

// The checksum follows the tail, so a destination takes or refuses a head without knowing of the damage.
bool Resender::admit(const Packet& packet) {
    const Packet& original = originals_[handle_of(packet)];
    return state_of(packet) == State::nacked || original.sink->admit(original);
}

void Resender::receive(const Packet& packet) {
    State& state = states_[packet.tag];
    if (state == State::intact) {
        const Packet delivered = finish(packet);
        return delivered.sink->receive(delivered);
    }
    state = state == State::damaged ? State::nacked : State::intact;
    Packet answer = packet;
    std::swap(answer.source, answer.destination);
    answer.flits = state == State::nacked ? 1 : originals_[handle_of(packet)].flits;
    answer.created = packet.arrived + 1;
    level_.send(answer);
}

void Resender::lose(const Packet& packet) {
    const Packet lost = finish(packet);
    lost.sink->lose(lost);
}

Packet Resender::finish(const Packet& packet) {
    Packet original = originals_[handle_of(packet)];
    originals_.remove(handle_of(packet));
    original.routers = packet.routers;
    original.route_state = packet.route_state;
    original.arrived = packet.arrived;
    return original;
}

}  // namespace weft
