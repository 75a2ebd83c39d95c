#pragma once

#include <queue>
#include <tuple>
#include <vector>

#include <weft/core/packet.hpp>

namespace weft {

/// Ready-made packets of one virtual network. They leave by age, whatever order they came in.
class PacketQueue final : public PacketSource {
public:
    void push(const Packet& packet) {
        packets_.push(packet);
        virtual_network_ = packet.virtual_network;
        update_due();
    }

    /// Lets the packets that are due by `now` leave by precedence.
    void rank(Cycle now) {
        for (; !packets_.empty() && packets_.top().created <= now; packets_.pop())
            ranked_.push(packets_.top());
    }

    unsigned choose(Cycle /*now*/) override { return virtual_network_; }

    Packet take() override {
        const Packet packet = ranked_.empty() ? packets_.top() : ranked_.top();
        ranked_.empty() ? packets_.pop() : ranked_.pop();
        update_due();
        return packet;
    }

private:
    struct Younger {
        bool operator()(const Packet& a, const Packet& b) const {
            return std::tie(a.created, a.id) > std::tie(b.created, b.id);
        }
    };

    struct LessUrgent {
        bool operator()(const Packet& a, const Packet& b) const {
            return std::pair{a.precedence(), a.id} > std::pair{b.precedence(), b.id};
        }
    };

    void update_due() {
        if (!ranked_.empty()) return set_due(ranked_.top().created);
        set_due(packets_.empty() ? never : packets_.top().created);
    }

    std::priority_queue<Packet, std::vector<Packet>, Younger> packets_;
    std::priority_queue<Packet, std::vector<Packet>, LessUrgent> ranked_;
    unsigned virtual_network_ = 0;
};

}  // namespace weft
