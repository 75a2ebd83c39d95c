#pragma once

#include <iostream>

#include <weft/weft.hpp>

/// Sends a packet from every node to every node, and prints what arrived.
inline void send_all_pairs(weft::Network& network) {
    struct Counter : weft::PacketSink {
        void receive(const weft::Packet& packet) override {
            ++packets;
            hops += packet.routers - 1;
        }

        unsigned packets = 0;
        unsigned hops = 0;
    } counter;

    weft::Packet packet;
    packet.sink = &counter;
    packet.flits = 4;
    for (packet.source = 0; packet.source < network.topology().nodes(); ++packet.source) {
        for (packet.destination = 0; packet.destination < network.topology().nodes(); ++packet.destination) {
            ++packet.id;
            network.level().send(packet);
        }
    }
    sc_core::sc_start();
    std::cout << network.topology().name << ": " << counter.packets << " packets, " << counter.hops
              << " hops\n";
}
