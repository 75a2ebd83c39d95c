#pragma once

#include <vector>

#include "testbenches/traffic/class_source.hpp"

namespace weft {

/// Shares a class's queue among several planes. It sends one packet at a time, which only its plane sees.
class PlaneGates {
public:
    /// Requests and replies take the plane that `by_kind` gives, whose last stands for all further kinds. If
    /// it is empty, each packet takes one at random.
    PlaneGates(ClassSource& queue, std::size_t planes, std::vector<unsigned> by_kind, Random random);
    PlaneGates(const PlaneGates&) = delete;
    PlaneGates& operator=(const PlaneGates&) = delete;

    PacketSource& gate(std::size_t plane) { return gates_[plane]; }

    /// Call it when the queue has changed. Returns the plane that may have a packet now.
    unsigned update();

    void tail_left(Cycle now);

private:
    class Gate final : public PacketSource {
    public:
        explicit Gate(PlaneGates& owner) : owner_{&owner} {}
        unsigned choose(Cycle /*now*/) override { return owner_->virtual_network_; }
        [[nodiscard]] std::int64_t precedence() const override { return owner_->queue_.precedence(); }
        Packet take() override;
        using PacketSource::set_due;

    private:
        PlaneGates* owner_;
    };

    ClassSource& queue_;
    std::vector<Gate> gates_;
    std::vector<unsigned> by_kind_;
    Random random_;
    unsigned plane_;  ///< Of the first packet.
    unsigned virtual_network_ = 0;
    Cycle free_ = 0;  ///< From when the next packet may leave; `never` while one is leaving.
};

}  // namespace weft
