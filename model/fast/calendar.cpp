#include <weft/fast/calendar.hpp>

namespace weft {

Calendar::Page Calendar::skip_full(Page page) {
    const auto is_full = [this](Page each) {
        const Slot& slot = slots_[each & last_slot_];
        return slot.end == each + 1 && slot.booked == ~Mask{0};
    };
    if (page < full_from_ || page > full_until_) {
        if (!is_full(page)) return page;
        full_from_ = full_until_ = page;
    }
    while (is_full(full_until_)) ++full_until_;
    return full_until_;
}

Calendar::Slot& Calendar::make_room(Page page, Shelf& shelf) {
    // No one calendar may use up what all share.
    constexpr Page most_slots = 1U << 16U;
    while (slots_[page & last_slot_].end > shelf.present) {
        const Page count = last_slot_ + 1;
        if (count == most_slots || count * sizeof(Slot) > shelf.spare_bytes) {
            ++shelf.forgotten;
            break;
        }
        shelf.spare_bytes -= count * sizeof(Slot);
        auto grown = std::make_unique<Slot[]>(2 * count);  // NOLINT(*-avoid-c-arrays)
        last_slot_ = 2 * count - 1;
        for (Page index = 0; index < count; ++index) {
            const Slot& slot = slots_[index];
            if (slot.end != 0) grown[(slot.end - 1) & last_slot_] = slot;
        }
        slots_ = std::move(grown);
    }
    return slots_[page & last_slot_];
}

}  // namespace weft
