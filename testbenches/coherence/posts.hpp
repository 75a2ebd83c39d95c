#pragma once

#include <deque>
#include <systemc>

#include <weft/core/packet.hpp>
#include <weft/fabric/network.hpp>
#include <weft/tlm/pool.hpp>

#include "testbenches/coherence/message.hpp"

// The two ways in which coherence messages travel.
namespace weft::coherence {

struct Letter {
    Agent* receiver = nullptr;
    Message message;
};

/// Makes a packet of each message.
class NetworkPost final : public Post, private PacketSink {
public:
    NetworkPost(Network& network, unsigned first_virtual_network);

    void send(Agent& receiver, const Message& message) override;

private:
    void receive(const Packet& packet) override;

    Network& network_;
    unsigned first_virtual_network_;
    std::uint16_t header_flits_;
    std::uint16_t line_flits_;
    std::uint64_t next_id_ = std::uint64_t{1} << 63U;  ///< Apart from those of the interfaces.
    Pool<Letter> letters_;
};

/// On a bus only requests and data are packets. Every agent overhears those, and the snoop signals answer
/// within the same transfer, so the other messages take no time and no bandwidth.
class BusPost final : public Post {
public:
    BusPost(Network& network, unsigned first_virtual_network);

    void send(Agent& receiver, const Message& message) override;

private:
    NetworkPost packets_;
    std::deque<Letter> signals_;
    sc_core::sc_event signalled_;
};

}  // namespace weft::coherence
