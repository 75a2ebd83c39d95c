#pragma once

#include <vector>

#include <weft/core/packet.hpp>

#include "testbenches/noxim/destinations.hpp"
#include "testbenches/noxim/traffic_files.hpp"

namespace weft::noxim {

/// A node's queue of packets, each made only when it is taken.
class Source : public PacketSource {
public:
    /// What the sources of one network share.
    struct Common {
        const BenchSpec& spec;
        Destinations destinations;
        NodeId nodes;
        std::uint64_t seed;
        PacketSink& sink;
    };

    Packet take() final;

    /// No packet is created in cycle `end` or later.
    void stop_at(Cycle end);

protected:
    Source(const Common& common, NodeId node);

    /// Calls offer() with the next packet, whose cycle is `never` if there is none.
    virtual void plan() = 0;
    void offer(Cycle cycle, NodeId destination);

    [[nodiscard]] const Common& common() const { return common_; }
    [[nodiscard]] Cycle end() const { return end_; }
    Random& random() { return random_; }

private:
    const Common& common_;
    Random random_;
    NodeId node_;
    NodeId destination_ = 0;
    std::uint64_t next_id_;
    Cycle end_;
};

/// Makes at most one packet a cycle, with the sum of its live flows' rates as the chance.
class FlowSource final : public Source {
public:
    FlowSource(const Common& common, NodeId node, std::vector<Flow> flows);

private:
    void plan() override;

    /// Offers a packet of the live flow in whose share of the rates `draw` falls, if there is one.
    bool attempt(Cycle cycle, double draw, double Flow::*rate);

    std::vector<Flow> flows_;
    double peak_rate_ = 0;  ///< With every flow live.
    Cycle next_cycle_ = 0;
};

class ListSource final : public Source {
public:
    ListSource(const Common& common, NodeId node, std::vector<ListedPacket> packets);

private:
    void plan() override;

    std::vector<ListedPacket> packets_;
    std::size_t next_ = 0;
};

}  // namespace weft::noxim
