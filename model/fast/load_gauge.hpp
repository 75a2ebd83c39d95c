#pragma once

#include <algorithm>

#include <weft/core/packet.hpp>

namespace weft {

/// Watches reserved trips for signs of saturation. It decides on a warning, and affects no time.
class LoadGauge {
public:
    /// `waited` is the time that the head lost in routers, and `unhindered` the trip's least latency.
    void add(const Packet& packet, Cycle waited, Cycle unhindered) {
        first_ = std::min(first_, packet.created);
        last_ = std::max(last_, packet.arrived);
        ++packets_;
        flits_ += packet.flits;
        squared_flits_ += std::uint64_t{packet.flits} * packet.flits;
        waited_ += waited;
        unhindered_ += unhindered;
        latency_ += packet.arrived - packet.created;
    }

    /// `busiest` is the cycles of work on the busiest link. In `single_file`, packets cannot pass one that
    /// is blocked, so short queues already spread.
    [[nodiscard]] bool is_heavy(Cycle busiest, bool single_file) const {
        if (packets_ == 0) return false;
        // A packet is more likely to meet a long one, in proportion to its length.
        const double packets_ahead = ratio(waited_, packets_) / ratio(squared_flits_, flits_);
        return ratio(busiest, last_ - first_) > 0.75 || ratio(latency_, unhindered_) > 1.75 ||
               packets_ahead > (single_file ? 0.25 : 1.5);
    }

private:
    static double ratio(std::uint64_t a, std::uint64_t b) {
        return static_cast<double>(a) / static_cast<double>(b);
    }

    Cycle first_ = never;
    Cycle last_ = 0;
    std::uint64_t packets_ = 0;
    std::uint64_t flits_ = 0;
    std::uint64_t squared_flits_ = 0;
    Cycle waited_ = 0;
    Cycle unhindered_ = 0;
    Cycle latency_ = 0;
};

}  // namespace weft
