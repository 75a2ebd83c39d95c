#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <weft/core/packet.hpp>

namespace weft {

/// Flits carried since the start.
struct FlitCounts {
    std::vector<std::uint64_t> by_channel;  ///< In the topology's order.
    std::uint64_t ejected = 0;
};

/// What carries a network's packets, at one level of timing detail. Cycles are those of the network's clock.
class Level {
public:
    virtual ~Level() = default;

    /// The first cycle that can see what happens now. For a process at a clock edge that is the next one.
    [[nodiscard]] virtual Cycle upcoming_cycle() const = 0;

    /// Queues a packet at its source. From a process, `packet.created` must be upcoming_cycle() or later.
    virtual void send(const Packet& packet) = 0;

    /// Lets a node draw packets from `source`, in place of send() on virtual network 0. With cycle timing and
    /// buffered routers it may have several; attach one again when it has become due sooner.
    virtual void attach(NodeId node, PacketSource& source) = 0;

    /// Offers the packets that a node's sinks have refused again, in the upcoming cycle.
    virtual void resume(NodeId node) = 0;

    /// Simulates all cycles before `cycle`. Call it as you would sc_start().
    virtual void run_until(Cycle cycle) = 0;

    /// The creation cycle of the oldest packet that is queued or under way, or `never`.
    [[nodiscard]] virtual Cycle oldest_packet() const = 0;

    /// Packets that have left their source's queue and not yet arrived.
    [[nodiscard]] virtual std::size_t packets_inside() const = 0;

    /// If packets are inside and none can move, what waits for what, a line each. Otherwise nothing.
    [[nodiscard]] virtual std::vector<std::string> blockage() = 0;

    [[nodiscard]] virtual FlitCounts flit_counts() const = 0;
};

}  // namespace weft
