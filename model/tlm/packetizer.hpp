#pragma once

#include <weft/core/packet.hpp>
#include <weft/tlm/interconnect.hpp>
#include <weft/tlm/options.hpp>
#include <weft/tlm/regulator.hpp>

// The packetizing half of an interface. It knows nodes, sizes and order, and nothing of any protocol.
namespace weft {

class Sender;

enum class VirtualNetwork : std::uint16_t { requests, responses, messages };  ///< The virtual networks.

/// A burst of bytes on its way, perhaps with a reply to follow. Packets carry a handle on it.
struct Transfer {
    Sender* sender = nullptr;
    Receiver* receiver = nullptr;
    std::uint64_t id = 0;  ///< That of its packets, both ways.
    std::uint64_t packets_left = 0;
    Transfer* next = nullptr;  ///< In its flow.
    Clearance clearance{};
    Cycle arrived = 0;
    Cycle served = 0;
};

/// Gathers packets into transfers, and delivers each sender's in the order they were sent.
class Receiver : private PacketSink {
public:
    /// Packets stay in the network while `queue` transfers are delivered and not taken, unless it is 0.
    Receiver(Interconnect& interconnect, const std::string& name, NodeId node, unsigned queue);

    [[nodiscard]] NodeId node() const { return node_; }
    [[nodiscard]] unsigned index() const { return index_; }

    /// Makes room in the queue.
    void taken();

private:
    friend class Sender;

    virtual void deliver(Transfer& transfer) = 0;

    bool admit(const Packet& packet) override;
    void receive(const Packet& packet) override;

    Interconnect& interconnect_;
    NodeId node_;
    unsigned index_;
    unsigned queue_;
    unsigned waiting_ = 0;
    unsigned just_taken_ = 0;  ///< Room shows only after taken_at_, so that process order is of no account.
    Ticks taken_at_ = 0;
};

/// Cuts transfers and their replies into packets. It never refuses a reply, so replies cannot deadlock.
class Sender : private PacketSink {
public:
    Sender(Interconnect& interconnect, const std::string& name, NodeId node, const PacketFormat& format);

    [[nodiscard]] NodeId node() const { return node_; }

    void send(Transfer& transfer, Receiver& receiver, VirtualNetwork virtual_network, std::uint64_t bytes,
              unsigned channel = 0);
    void send(Transfer& transfer, Receiver& receiver, VirtualNetwork virtual_network, std::uint64_t bytes,
              Clearance clearance, unsigned channel = 0);

    /// Sends the reply to a delivered transfer, in the cycle after `time`.
    void reply(Transfer& transfer, std::uint64_t bytes, Ticks time);

    /// At the fast level, the arrival of bytes that are ready during cycle `ready`. There is no event.
    Cycle reserve(NodeId source, NodeId destination, VirtualNetwork virtual_network, std::uint64_t bytes,
                  Cycle ready) {
        Packet packet = packet_between(source, destination, virtual_network, ready + 1);
        Cycle arrival = 0;
        cut(packet, bytes, [&] {
            arrival = std::max(arrival, interconnect_.network().reserve(packet));
            interconnect_.count(packet);
            packet.created = packet.injected;
        });
        return arrival;
    }

    /// The flits of a packet with that much data.
    [[nodiscard]] unsigned flits_for(std::uint64_t bytes) const {
        return std::max(1U, header_flits_ + whole_flits(bytes));
    }

    Flow& flow_to(const Receiver& receiver) {
        if (receiver.index() >= flows_.size()) flows_.resize(interconnect_.receiver_names.size());
        return flows_[receiver.index()];
    }

private:
    virtual void replied(Transfer& /*transfer*/) {}

    void receive(const Packet& packet) override;
    void emit(Transfer& transfer, Packet packet, PacketSink& sink, std::uint64_t bytes);

    [[nodiscard]] unsigned whole_flits(std::uint64_t bytes) const {
        return static_cast<unsigned>(flit_bytes_.quotient(bytes + flit_bytes_.divisor() - 1));
    }

    static Packet packet_between(NodeId source, NodeId destination, VirtualNetwork virtual_network,
                                 Cycle created) {
        Packet packet;
        packet.created = created;
        packet.source = source;
        packet.destination = destination;
        packet.virtual_network = static_cast<std::uint16_t>(virtual_network);
        return packet;
    }

    /// Sizes `packet` for each part of the bytes in turn, and calls `carry`.
    template <class Carry>
    void cut(Packet& packet, std::uint64_t bytes, Carry carry) const {
        do {
            const std::uint64_t part = std::min<std::uint64_t>(bytes, data_bytes_);
            packet.flits = static_cast<std::uint16_t>(flits_for(part));
            carry();
            bytes -= part;
        } while (bytes != 0);
    }

    Interconnect& interconnect_;
    NodeId node_;
    Divider flit_bytes_;
    unsigned header_flits_;
    unsigned data_bytes_;
    std::uint64_t first_id_;
    std::uint32_t sent_ = 0;
    std::vector<Flow>& flows_;
};

/// Throws InputError, which names `user`, for a limit of 0.
unsigned checked_outstanding(unsigned outstanding, const std::string& user);

}  // namespace weft
