#include "tests/support/packets.hpp"

#include <weft/fabric/network.hpp>

#include "tests/support/isolated.hpp"

namespace weft::test {

std::vector<Packet> deliver(const NetworkSpec& spec, std::vector<Packet> packets) {
    const auto delivered = isolated([&] {
        Network network{"noc", spec};
        Collector sink;
        for (std::size_t id = 0; id < packets.size(); ++id) {
            packets[id].id = id;
            packets[id].sink = &sink;
            network.level().send(packets[id]);
        }
        sc_core::sc_start();
        if (sink.packets.size() != packets.size())
            throw std::runtime_error{"packets were lost or duplicated"};
        nlohmann::json result;
        for (const Packet& packet : sink.packets)
            result[packet.id] = {packet.injected, packet.arrived, packet.routers};
        return result;
    });
    for (std::size_t id = 0; id < packets.size(); ++id) {
        packets[id].injected = delivered.at(id).at(0);
        packets[id].arrived = delivered.at(id).at(1);
        packets[id].routers = delivered.at(id).at(2);
    }
    return packets;
}

}  // namespace weft::test
