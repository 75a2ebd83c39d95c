#pragma once

#include <cstdint>

#include <weft/core/types.hpp>

namespace weft {

class PacketSink;

/// What a network carries. The sender fills the first group of fields, and the network the second.
struct Packet {
    /// The bit of route_state that marks a packet which a fault or a recovery has sent another way.
    static constexpr std::uint64_t diverted = std::uint64_t{1} << 63U;

    std::uint64_t id =
        0;              ///< Shown in waveforms. Of two packets created together, the lower id leaves first.
    Cycle created = 0;  ///< The first cycle in which it may leave.
    PacketSink* sink = nullptr;
    std::uint64_t tag = 0;  ///< The sender's handle on the contents.
    NodeId source = 0;
    NodeId destination = 0;
    std::uint16_t flits = 1;
    std::uint16_t virtual_network = 0;
    std::int32_t slack = 0;     ///< Under age arbitration it counts as created this many cycles later.
    std::uint32_t channel = 0;  ///< Of a message. Added to the virtual network, it gives the traffic class.

    std::uint32_t routers = 0;  ///< Routers visited so far.
    std::uint64_t route_state = 0;
    Cycle injected = 0;  ///< When the head left the source's queue.
    Cycle arrived = 0;   ///< When the tail reached the destination.

    /// Under age arbitration the lowest goes first. Newcomers have ever higher ones, so nothing starves.
    [[nodiscard]] std::int64_t precedence() const { return static_cast<std::int64_t>(created) + slack; }
};

/// Takes packets at their destination. Both calls come from the network's clocked process: never wait.
class PacketSink {
public:
    virtual ~PacketSink() = default;

    /// Asked when the head arrives. A refused packet stays in the network's buffers and holds up those
    /// behind it; the question is put again after Network::resume().
    virtual bool admit(const Packet& /*packet*/) { return true; }

    /// Called when the tail has arrived.
    virtual void receive(const Packet& packet) = 0;

    /// Called in place of receive() for a packet that cannot leave, as a fault has put its source or its
    /// destination out of service. Unless a sink can account for that, it is an InputError.
    virtual void lose(const Packet& packet);
};

/// A node's queue of packets, which its interface empties one packet at a time. A generator may make each
/// packet only when it is taken, so that a backlog needs no memory.
class PacketSource {
public:
    virtual ~PacketSource() = default;

    /// The creation cycle of the first packet, or `never`.
    [[nodiscard]] Cycle due() const { return due_; }

    /// Settles which packet is first in cycle `now`, and returns its virtual network.
    virtual unsigned choose(Cycle /*now*/) { return 0; }

    /// Under arbitration by age or priority, the node's source whose packet has the lowest sends first.
    [[nodiscard]] virtual std::int64_t precedence() const { return 0; }

    /// Removes the first packet, once it is due.
    virtual Packet take() = 0;

protected:
    void set_due(Cycle due) { due_ = due; }

private:
    Cycle due_ = never;
};

}  // namespace weft
