#include "testbenches/coherence/posts.hpp"

#include <bit>

#include <weft/fabric/process.hpp>
#include <weft/tlm/interconnect.hpp>
#include <weft/tlm/options.hpp>

namespace weft::coherence {
namespace {

std::uint16_t whole_flits(const Network& network, unsigned bytes) {
    return static_cast<std::uint16_t>((bytes - 1) / network.spec().flit_bytes + 1);
}

}  // namespace

NetworkPost::NetworkPost(Network& network, unsigned first_virtual_network)
    : network_{network},
      first_virtual_network_{first_virtual_network},
      header_flits_{whole_flits(network, PacketFormat{}.header_bytes)},
      line_flits_{whole_flits(network, line_bytes)} {
    network.longest_packet().require(header_flits_ + line_flits_);
}

void NetworkPost::send(Agent& receiver, const Message& message) {
    Letter& letter = letters_.take();
    letter = {&receiver, message};
    Packet packet;
    packet.id = next_id_++;
    packet.created = network_.level().upcoming_cycle();
    packet.sink = this;
    packet.tag = std::bit_cast<std::uintptr_t>(&letter);
    packet.source = message.sender->node();
    packet.destination = receiver.node();
    packet.flits = header_flits_ + (message.has_data ? line_flits_ : 0);
    packet.virtual_network = first_virtual_network_ + static_cast<unsigned>(class_of(message.kind));
    network_.level().send(packet);
}

void NetworkPost::receive(const Packet& packet) {
    Letter& letter = *std::bit_cast<Letter*>(static_cast<std::uintptr_t>(packet.tag));
    Interconnect::of(network_).count(packet);
    letter.receiver->receive(letter.message);
    letters_.give_back(letter);
}

BusPost::BusPost(Network& network, unsigned first_virtual_network)
    : packets_{network, first_virtual_network} {
    spawn_method("snoop", signalled_, [this] {
        // Only those raised before: a core whose miss has just ended gets its turn before the next snoop.
        for (std::size_t count = signals_.size(); count != 0; --count, signals_.pop_front()) {
            signals_.front().receiver->receive(signals_.front().message);
        }
    });
}

void BusPost::send(Agent& receiver, const Message& message) {
    const bool is_overheard = message.kind == Kind::copy && message.requester != nullptr;
    if (class_of(message.kind) == MessageClass::request || (message.has_data && !is_overheard)) {
        return packets_.send(receiver, message);
    }
    signals_.push_back({&receiver, message});
    signalled_.notify(sc_core::SC_ZERO_TIME);
}

}  // namespace weft::coherence
