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

    /// Its members use arithmetic in place of branches: whether a page is new cannot be predicted.
    struct Slot {
        Page end = 0;  ///< One past the page that it holds.
        Mask booked = 0;

        [[nodiscard]] Mask bookings_of(Page page) const { return booked & all_if(end == page + 1); }

        /// Whether it holds another page, which still matters.
        [[nodiscard]] bool is_needed_beside(Page page, Page present) const {
            return static_cast<std::int64_t>(end | all_if(end == page + 1)) >
                   static_cast<std::int64_t>(present);
        }
    };

    /// The bookings of a page, until the next call.
    Mask& open(Page page, Shelf& shelf) {
        Slot* slot = &slot_for(page);
        if (slot->is_needed_beside(page, shelf.present)) [[unlikely]]
            slot = &make_room(page, shelf);
        *slot = {page + 1, slot->bookings_of(page)};
        return slot->booked;
    }

    Slot& slot_for(Page page) { return slots_[page & last_slot_]; }

    /// The first page from `page` on that may have a free cycle. It passes a backlog in one step.
    Page skip_full(Page page);

private:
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

/// The same for a few cycles. It takes them one by one, so that only the end of a page needs a branch.
template <unsigned Cycles>
Span book_few(Calendar& first, Calendar& second, Cycle from, Calendar::Shelf& shelf) {
    const Calendar::Page page = from / mask_bits;
    Calendar::Slot& one = first.slot_for(page);
    Calendar::Slot& other = second.slot_for(page);
    const Mask in_one = one.bookings_of(page);
    const Mask in_other = other.bookings_of(page);
    const Mask free = ~(in_one | in_other) & ~Mask{0} << from % mask_bits;
    Mask last_on = free;
    for (unsigned taken = 1; taken < Cycles; ++taken) last_on &= last_on - 1;
    if (last_on == 0 || one.is_needed_beside(page, shelf.present) ||
        other.is_needed_beside(page, shelf.present)) [[unlikely]]
        return book_anywhere(first, second, from, Cycles, shelf);
    const Mask taken = free & (last_on ^ (last_on - 1));
    one = {page + 1, in_one | taken};
    other = {page + 1, in_other | taken};
    return {page * mask_bits + lowest(free), page * mask_bits + lowest(last_on)};
}

}  // namespace weft
