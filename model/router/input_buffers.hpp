#pragma once

#include <weft/core/arena.hpp>
#include <weft/core/bits.hpp>
#include <weft/core/flit.hpp>

namespace weft {

/// A FIFO for each lane of a module. A lane is one virtual channel of one port: port * vcs + vc.
/// Credits keep the FIFOs from overflowing.
class InputBuffers {
public:
    InputBuffers(unsigned lanes, unsigned depth, Arena& arena)
        : occupied_{arena.array<Mask>(words_for(lanes))},
          ends_{arena.array<Ends>(lanes)},
          slot_mask_{std::bit_ceil(depth) - 1},
          lanes_{lanes},
          slots_{arena.uninitialized<Flit>(std::size_t{lanes} * (slot_mask_ + 1))} {}

    void push(unsigned lane, Flit flit) {
        slots_[slot(lane, ends_[lane].back++)] = flit;
        occupied_[lane / mask_bits] |= bit(lane);
    }

    Flit pop(unsigned lane) {
        Ends& ends = ends_[lane];
        const Flit flit = slots_[slot(lane, ends.front++)];
        occupied_[lane / mask_bits] ^= static_cast<Mask>(ends.front == ends.back) << (lane % mask_bits);
        return flit;
    }

    [[nodiscard]] Flit front(unsigned lane) const { return slots_[slot(lane, ends_[lane].front)]; }

    [[nodiscard]] unsigned fill(unsigned lane) const {
        return static_cast<std::uint16_t>(ends_[lane].back - ends_[lane].front);
    }

    /// One word of the set of lanes that hold a flit.
    [[nodiscard]] Mask occupied(unsigned word) const { return occupied_[word]; }
    [[nodiscard]] unsigned lanes() const { return lanes_; }

private:
    struct Ends {
        std::uint16_t front = 0;
        std::uint16_t back = 0;
    };

    [[nodiscard]] unsigned slot(unsigned lane, unsigned position) const {
        return lane * (slot_mask_ + 1) + (position & slot_mask_);
    }

    Mask* occupied_;
    Ends* ends_;
    unsigned slot_mask_;
    unsigned lanes_;
    Flit* slots_;
};

}  // namespace weft
