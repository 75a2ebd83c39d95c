#pragma once

#include <vector>

#include <weft/config/network_spec.hpp>
#include <weft/core/packet.hpp>

namespace weft::test {

/// Keeps the packets that arrive.
struct Collector : PacketSink {
    void receive(const Packet& packet) override { packets.push_back(packet); }

    std::vector<Packet> packets;
};

inline Packet packet_of(NodeId source, NodeId destination, unsigned flits, Cycle created = 0) {
    return {.created = created,
            .source = source,
            .destination = destination,
            .flits = static_cast<std::uint16_t>(flits)};
}

/// Sends packets through a network in a process of its own, and returns them as they were delivered, in the
/// order given. Throws if the simulation does not end by itself with each delivered once.
std::vector<Packet> deliver(const NetworkSpec& spec, std::vector<Packet> packets);

}  // namespace weft::test
