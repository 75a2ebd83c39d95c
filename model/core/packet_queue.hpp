#pragma once

#include <queue>
#include <tuple>
#include <vector>

#include <weft/core/packet.hpp>

namespace weft {

/// Packets that were handed over ready-made. They leave by age, whatever order they came in.
class PacketQueue final : public PacketSource {
public:
    void push(const Packet& packet) {
        packets_.push(packet);
        set_due(packets_.top().created);
    }

    Packet take() override {
        const Packet packet = packets_.top();
        packets_.pop();
        set_due(packets_.empty() ? never : packets_.top().created);
        return packet;
    }

private:
    struct Younger {
        bool operator()(const Packet& a, const Packet& b) const {
            return std::tie(a.created, a.id) > std::tie(b.created, b.id);
        }
    };

    std::priority_queue<Packet, std::vector<Packet>, Younger> packets_;
};

}  // namespace weft
