#pragma once

#include <vector>

#include <weft/config/network_spec.hpp>
#include <weft/core/packet.hpp>
#include <weft/fast/calendar.hpp>
#include <weft/routing/random_dice.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

/// Times packets without moving them. Hop by hop, a packet books the first cycles in which both its input
/// port and its output link are free.
class Reservations {
public:
    Reservations(const NetworkSpec& spec, const Topology& topology, const Routing& routing);
    Reservations(const Reservations&) = delete;
    Reservations& operator=(const Reservations&) = delete;

    /// Promises that no packet will start before `cycle`, which frees the memory of earlier bookings.
    void forget_before(Cycle cycle) { shelf_.present = cycle / mask_bits; }

    /// Fills in when a packet that may start at `start` leaves and arrives. Calls may come in any order of
    /// time. Returns the cycle in which its source could start another.
    Cycle reserve(Packet& packet, Cycle start);

    /// Flits booked so far, in the topology's order of channels.
    [[nodiscard]] std::vector<std::uint64_t> flits_by_channel() const;
    [[nodiscard]] std::uint64_t flits() const;

private:
    static constexpr RouterId to_node = ~RouterId{0};

    /// A link, with the input port at its end.
    struct Leg {
        Calendar link;
        Calendar input;
        Calendar* wires = nullptr;  ///< `link`, or that of the multidrop channel of which this is one drop.
        std::uint64_t flits = 0;
        RouterId router = to_node;
        std::uint16_t port = 0;
        unsigned first_onward = 0;  ///< The leg from that router's output 0.
        unsigned head_cycles = 0;   ///< From winning this link to asking for the next.
        unsigned body_cycles = 0;   ///< The same for a flit that needs no route or virtual channel.
    };

    const Routing& routing_;
    std::vector<Leg> legs_;  ///< From each node, then from each output of each router.
    std::vector<unsigned> leg_of_channel_;
    std::vector<RandomDice> dice_;  ///< By node.
    Hops hops_;
    unsigned port_flits_;
    Calendar::Shelf shelf_;
};

}  // namespace weft
