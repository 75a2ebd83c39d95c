#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

#include <weft/core/bits.hpp>
#include <weft/core/types.hpp>

namespace weft {

/// The cycles in which one port is booked: a bit each, in a ring of pages of 64 cycles.
///
/// The ring grows when two pages that still matter want one slot. Once it may not grow, a page is forgotten
/// instead, so a calendar can miss contention but never invents it.
class Calendar {
public:
    using Page = std::uint64_t;

    /// What the calendars of one network share.
    struct Shelf {
        Page present = 0;                      ///< Earlier pages no longer matter.
        std::size_t spare_bytes = 64U << 20U;  ///< What the rings may still grow by.
        std::uint64_t forgotten = 0;           ///< Pages lost for want of room.
    };

    /// The bookings of a page, until the next call.
    Mask& open(Page page, Shelf& shelf) {
        Slot* slot = &slots_[page & last_slot_];
        // Arithmetic in place of branches: whether a page is new cannot be predicted.
        const Mask same = -static_cast<Mask>(slot->end == page + 1);
        if ((slot->end & ~same) > shelf.present) [[unlikely]]
            slot = &make_room(page, shelf);
        slot->end = page + 1;
        return slot->booked &= same;
    }

    /// The first page from `page` on that may have a free cycle. It passes a backlog in one step.
    Page skip_full(Page page);

private:
    struct Slot {
        Page end = 0;  ///< One past the page that it holds.
        Mask booked = 0;
    };

    static constexpr Page first_slots = 4;

    Slot& make_room(Page page, Shelf& shelf);

    std::unique_ptr<Slot[]> slots_ = std::make_unique<Slot[]>(first_slots);  // NOLINT(*-avoid-c-arrays)
    Page last_slot_ = first_slots - 1;
    Page full_from_ = 0;
    Page full_until_ = 0;
};

/// The first and the last cycle of a packet's flits at one place.
struct Span {
    Cycle head;
    Cycle tail;
};

/// Books the first `cycles` cycles, from `from` on, that are free in both calendars, which may be one.
[[gnu::noinline]] inline Span book_anywhere(Calendar& first, Calendar& second, Cycle from, Cycle cycles,
                                            Calendar::Shelf& shelf) {
    Cycle head = never;
    Mask wanted = ~Mask{0} << from % mask_bits;
    for (Calendar::Page page = from / mask_bits;; ++page, wanted = ~Mask{0}) {
        Mask& one = first.open(page, shelf);
        Mask& other = second.open(page, shelf);
        const Mask free = wanted & ~(one | other);
        if (free == 0) {
            if ((one | other) == ~Mask{0}) page = second.skip_full(first.skip_full(page + 1)) - 1;
            continue;
        }
        head = std::min(head, page * mask_bits + lowest(free));
        Mask rest = free;
        for (; cycles != 0 && rest != 0; --cycles) rest &= rest - 1;
        const Mask taken = free ^ rest;
        one |= taken;
        other |= taken;
        if (cycles == 0) return {head, page * mask_bits + std::bit_width(taken) - 1};
    }
}

/// The same, with a short way for a packet that finds an unbroken gap in its first page.
inline Span book(Calendar& first, Calendar& second, Cycle from, Cycle cycles, Calendar::Shelf& shelf) {
    Mask& one = first.open(from / mask_bits, shelf);
    Mask& other = second.open(from / mask_bits, shelf);
    const Mask free = ~(one | other) >> from % mask_bits;
    const unsigned wait = lowest(free | bit(mask_bits - 1));
    const Mask run = bit(static_cast<unsigned>(cycles)) - 1;
    if (cycles >= mask_bits || (~free >> wait & run) != 0 || wait + cycles > mask_bits) {
        return book_anywhere(first, second, from, cycles, shelf);
    }
    const Cycle head = from + wait;
    one |= run << head % mask_bits;
    other |= run << head % mask_bits;
    return {head, head + cycles - 1};
}

}  // namespace weft
