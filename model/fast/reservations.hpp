#pragma once

#include <vector>

#include <weft/core/packet.hpp>
#include <weft/fast/guide.hpp>
#include <weft/fast/legs.hpp>
#include <weft/fast/load_gauge.hpp>

namespace weft {

/// Times packets without moving them. Hop by hop, a packet books the first cycles in which both its input
/// port and its output link are free. docs/fast-level.md gives the reasoning.
class Reservations {
public:
    Reservations(const NetworkSpec& spec, const Topology& topology, const Routing& routing,
                 unsigned virtual_networks);

    /// Promises that no packet will start before `cycle`, which frees the memory of earlier bookings.
    void forget_before(Cycle cycle) { present_ = cycle; }

    /// Fills in when a packet that may start at `start` leaves and arrives. Calls may come in any order of
    /// time. Returns the cycle in which its source could start another.
    Cycle reserve(Packet& packet, Cycle start);

    /// Flits booked so far, in the topology's order of channels.
    [[nodiscard]] std::vector<std::uint64_t> flits_by_channel() const;
    [[nodiscard]] std::uint64_t flits() const;

    /// Whether the load so far was high enough for full buffers to matter, which reservations leave out.
    [[nodiscard]] bool near_saturation() const;

private:
    /// What a packet's head has lost to others so far.
    struct Waits {
        Cycle total = 0;
        Cycle longest = 0;

        void add(Cycle wait) {
            total += wait;
            longest = std::max(longest, wait);
        }
    };

    /// A simple trip is a short packet's, which fits in one buffer, through a network with one clock and no
    /// narrow link. Most of the work falls away. `SimpleFlits` is its length, or 0 for any other trip.
    template <unsigned SimpleFlits>
    Cycle book_trip(Packet& packet, Cycle start);

    /// When flits that won `leg` in `sent` are ready to go on from its end.
    template <bool Simple>
    Span travel(Leg& leg, Span sent, unsigned flits, Waits& waits);
    Span cross(Leg& leg, Span sent, unsigned flits, Cycle& wait);

    /// Makes the next bookings count cycles of `clock`.
    void use_clock(const Timebase& clock) { shelf_.present = convert(present_, clock_, clock) / mask_bits; }

    static Cycle convert(Cycle cycle, const Timebase& from, const Timebase& to) {
        return from == to ? cycle : to.cycle_from(from.time_of(cycle));
    }

    unsigned virtual_networks_;
    unsigned vcs_;
    unsigned buffer_;
    Timebase clock_;
    Legs legs_;
    std::vector<Calendar> queues_;  ///< By node and virtual network. Each sends one packet at a time.
    Guide guide_;
    std::vector<Timebase> node_clocks_;
    unsigned simple_flits_ = 0;  ///< The longest packet whose trip is simple.
    Cycle present_ = 0;
    Calendar::Shelf shelf_;
    LoadGauge load_;
};

}  // namespace weft
