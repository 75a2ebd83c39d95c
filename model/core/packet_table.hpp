#pragma once

#include <vector>

#include <weft/core/flit.hpp>
#include <weft/core/packet.hpp>

namespace weft {

/// The packets inside a network. Flits carry only a handle on theirs.
class PacketTable {
public:
    PacketHandle add(const Packet& packet) {
        if (vacant_.empty()) {
            packets_.push_back(packet);
            return static_cast<PacketHandle>(packets_.size() - 1);
        }
        const PacketHandle handle = vacant_.back();
        vacant_.pop_back();
        packets_[handle] = packet;
        return handle;
    }

    void remove(PacketHandle handle) {
        packets_[handle].created = never;
        vacant_.push_back(handle);
    }

    Packet& operator[](PacketHandle handle) { return packets_[handle]; }
    const Packet& operator[](PacketHandle handle) const { return packets_[handle]; }

    [[nodiscard]] std::size_t size() const { return packets_.size() - vacant_.size(); }

    /// The creation cycle of the oldest packet, or `never`.
    [[nodiscard]] Cycle oldest() const {
        Cycle oldest = never;
        for (const Packet& packet : packets_) oldest = std::min(oldest, packet.created);
        return oldest;
    }

private:
    std::vector<Packet> packets_;
    std::vector<PacketHandle> vacant_;
};

}  // namespace weft
