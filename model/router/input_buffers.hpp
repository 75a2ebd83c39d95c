#pragma once

#include <cstddef>

#include <weft/core/arena.hpp>
#include <weft/core/bits.hpp>
#include <weft/core/flit.hpp>

namespace weft {

/// A ring of flits that keeps its bit in a set of occupied FIFOs. Its slots follow it in memory. Credits
/// keep it from overflowing.
class FlitFifo {
public:
    FlitFifo(Mask& occupied, Mask bit, unsigned slots)
        : occupied_{&occupied}, bit_{bit}, slot_mask_{slots - 1} {}
    FlitFifo(const FlitFifo&) = delete;
    FlitFifo& operator=(const FlitFifo&) = delete;

    void push(Flit flit) {
        slots()[back_++ & slot_mask_] = flit;
        *occupied_ |= bit_;
    }

    Flit pop() {
        const Flit flit = front();
        drop();
        return flit;
    }

    void drop() { *occupied_ ^= all_if(++front_ == back_) & bit_; }

    [[nodiscard]] Flit front() const { return reinterpret_cast<const Flit*>(this + 1)[front_ & slot_mask_]; }
    [[nodiscard]] Flit at(unsigned place) const {
        return reinterpret_cast<const Flit*>(this + 1)[(front_ + place) & slot_mask_];
    }
    [[nodiscard]] unsigned fill() const { return back_ - front_; }

    [[nodiscard]] Mask bit() const { return bit_; }

    std::uint32_t reader = 0;  ///< The process to wake when a flit arrives.

private:
    Flit* slots() { return reinterpret_cast<Flit*>(this + 1); }

    std::uint32_t front_ = 0;
    Mask* occupied_;
    Mask bit_;
    std::uint32_t back_ = 0;
    std::uint32_t slot_mask_;
};

/// Evenly spaced FIFOs.
class FifoRow {
public:
    FifoRow() = default;
    FifoRow(std::byte* first, std::size_t stride) : first_{first}, stride_{stride} {}

    FlitFifo& operator[](unsigned index) const { return *reinterpret_cast<FlitFifo*>(address(index)); }
    [[nodiscard]] FifoRow from(unsigned index) const { return {address(index), stride_}; }
    [[nodiscard]] std::byte* address(unsigned index) const { return first_ + std::size_t{index} * stride_; }
    explicit operator bool() const { return first_ != nullptr; }

private:
    std::byte* first_ = nullptr;
    std::size_t stride_ = 0;
};

/// A FIFO for each lane of a module. A lane is one virtual channel of one port: port * vcs + vc.
class InputBuffers {
public:
    /// Each FIFO has `prefix` bytes before it, in which the owner may keep what it uses together with the
    /// FIFO.
    InputBuffers(unsigned lanes, unsigned depth, Arena& arena, std::size_t prefix = 0)
        : occupied_{lanes <= mask_bits ? &only_word_ : arena.array<Mask>(words_for(lanes))}, lanes_{lanes} {
        const unsigned slots = std::bit_ceil(depth);
        const std::size_t stride = prefix + sizeof(FlitFifo) + slots * sizeof(Flit);
        fifos_ = {arena.uninitialized<std::byte>(lanes * stride, cache_line) + prefix, stride};
        for (unsigned lane = 0; lane < lanes; ++lane) {
            new (fifos_.address(lane)) FlitFifo{occupied_[lane / mask_bits], bit(lane), slots};
        }
    }

    InputBuffers(const InputBuffers&) = delete;
    InputBuffers& operator=(const InputBuffers&) = delete;

    Flit pop(unsigned lane) { return fifos_[lane].pop(); }
    [[nodiscard]] Flit front(unsigned lane) const { return fifos_[lane].front(); }
    [[nodiscard]] unsigned fill(unsigned lane) const { return fifos_[lane].fill(); }
    [[nodiscard]] FifoRow fifos() const { return fifos_; }

    /// One word of the set of lanes that hold a flit.
    [[nodiscard]] Mask occupied(unsigned word) const { return occupied_[word]; }
    /// The whole set if there are up to 64 lanes, and else nothing.
    [[nodiscard]] Mask only_word() const { return only_word_; }
    [[nodiscard]] unsigned lanes() const { return lanes_; }

private:
    Mask only_word_ = 0;
    FifoRow fifos_;
    Mask* occupied_;
    unsigned lanes_;
};

}  // namespace weft
