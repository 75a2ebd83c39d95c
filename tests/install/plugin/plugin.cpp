#include <weft/weft.hpp>

unsigned long corner_to_corner() {
    weft::Network network{"noc", weft::parse_network("{topology: 'mesh:4x4', timing: fast}")};
    weft::Packet packet;
    packet.destination = 15;
    return network.reserve(packet);
}
