#pragma once

#include <weft/core/packet.hpp>
#include <weft/stats/histogram.hpp>

namespace weft {

/// Totals over delivered packets. They are whole numbers, so the order of delivery makes no difference.
struct PacketStats {
    Histogram latency;
    std::uint64_t queueing = 0;  ///< Cycles spent waiting at the source.
    std::uint64_t hops = 0;
    std::uint64_t flits = 0;

    void add(const Packet& packet) {
        latency.add(packet.arrived - packet.created);
        queueing += packet.injected - packet.created;
        hops += packet.routers - 1;
        flits += packet.flits;
    }

    [[nodiscard]] std::uint64_t packets() const { return latency.count(); }

    [[nodiscard]] double per_packet(std::uint64_t total) const {
        return static_cast<double>(total) / static_cast<double>(packets());
    }
};

}  // namespace weft
