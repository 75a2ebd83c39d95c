#pragma once

#include <vector>

#include <weft/core/packet.hpp>
#include <weft/fast/calendar.hpp>
#include <weft/fast/leg_timing.hpp>
#include <weft/fast/load_gauge.hpp>
#include <weft/routing/random_dice.hpp>

namespace weft {

/// Times packets without moving them. Hop by hop, a packet books the first cycles in which both its input
/// port and its output link are free. docs/fast-level.md gives the reasoning.
class Reservations {
public:
    Reservations(const NetworkSpec& spec, const Topology& topology, const Routing& routing,
                 unsigned virtual_networks);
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

    /// Whether the load so far was high enough for full buffers to matter, which reservations leave out.
    [[nodiscard]] bool near_saturation() const;

private:
    static constexpr RouterId to_node = ~RouterId{0};

    /// A link, with the input port at its end.
    struct Leg {
        Calendar link;
        Calendar input;
        Calendar* wires = nullptr;  ///< `link`, or that of the multidrop channel of which this is one drop.
        std::uint64_t flits = 0;
        LegTiming timing;
        RouterId router = to_node;
        unsigned first_onward = 0;  ///< The leg from that router's output 0.
        std::uint16_t port = 0;
        std::uint16_t last_length = 0;  ///< Of the packet that was booked last.
    };

    /// Moves `at` across the router at the end of `leg`, and returns the leg by which it leaves.
    Leg& next_leg(const Leg& leg, Position& at, Dice& dice);

    const Routing& routing_;
    unsigned virtual_networks_;
    unsigned vcs_;
    unsigned buffer_;
    std::vector<Leg> legs_;  ///< From each node, then from each output of each router.
    std::vector<unsigned> leg_of_channel_;
    std::vector<Calendar> queues_;  ///< By node and virtual network. Each sends one packet at a time.
    std::vector<RandomDice> dice_;  ///< By node.
    Hops hops_;
    Calendar::Shelf shelf_;
    LoadGauge load_;
    bool single_file_ = false;  ///< Some hop has allowed only one virtual channel.
};

}  // namespace weft
