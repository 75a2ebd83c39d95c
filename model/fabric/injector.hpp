#pragma once

#include <memory>
#include <vector>

#include <weft/core/packet_queue.hpp>

#include <weft/fabric/clock_domain.hpp>
#include <weft/fabric/cycle_map.hpp>
#include <weft/fabric/ports.hpp>
#include <weft/router/router_context.hpp>
#include <weft/router/throttle.hpp>
#include <weft/routing/random_dice.hpp>

namespace weft {

/// The sending half of a network interface: cuts packets into flits, one a cycle. Each virtual network has a
/// queue, which sends one packet at a time; the queues take turns by the flit.
class Injector {
public:
    Injector(NodeId node, RouterContext& context, ClockDomain& clock, CycleMap cycles, Ports& ports);

    void send(const Packet& packet);
    void attach(PacketSource& source);
    bool tick(Cycle now);

    OutputVcs& outputs() { return outputs_; }
    [[nodiscard]] const OutputVcs& outputs() const { return outputs_; }

    /// The creation cycle of the oldest packet that has not begun to leave, or `never`.
    [[nodiscard]] Cycle oldest_waiting() const;

private:
    struct Sender {
        PacketSource* source = nullptr;
        Flit next{};
        unsigned vc = mask_bits - 1;
        bool sending = false;
        std::int64_t precedence = 0;
    };

    struct VirtualNetwork {
        Mask vcs;
        RouteState mark;
    };

    /// These return whether a flit has left.
    bool send_flit(Cycle now, Mask senders);
    bool send_by_precedence(Cycle now);
    void send_by_rule(Cycle now);
    void answer_alarm(Cycle now);
    /// A sender's own queue may hold packets to resend even where a source is attached. They go first.
    [[nodiscard]] Cycle first_due(unsigned index) const {
        return std::min(senders_[index].source->due(), index < queues_.size() ? queues_[index].due() : never);
    }

    bool start_packet(unsigned index, Cycle now);
    void end_packet(unsigned index, Cycle now);

    /// Hands a packet back to its sink if either of its nodes is out of service.
    bool is_lost(PacketHandle handle, Cycle now);

    /// Makes a sender that is between packets active if it has one, or else sets the alarm for it.
    void poll(unsigned index, Cycle now);
    void expect(const PacketSource& source);

    Mask active_ = 0;      ///< The senders that have a packet.
    Cycle alarm_ = never;  ///< When the first of the others will.
    unsigned next_sender_ = 0;
    bool holds_;             ///< A sender keeps its turn to the end of its packet.
    bool has_rule_ = false;  ///< A throttle, or sources with priorities.
    std::unique_ptr<Throttle> throttle_;
    std::pmr::vector<Sender> senders_;  ///< By virtual network, then those of further attached sources.
    OutputVcs outputs_;
    Ports& ports_;
    RouterContext& context_;
    ClockDomain& clock_;
    CycleMap cycles_;
    ProcessId id_;
    RandomDice dice_;
    std::vector<PacketQueue> queues_;
    std::vector<VirtualNetwork> networks_;
};

}  // namespace weft
