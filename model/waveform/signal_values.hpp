#pragma once

#include <cstdint>
#include <vector>

namespace weft {

/// The values of a waveform's signals, with a list of those that have changed. Signals may share a slot.
class SignalValues {
public:
    using Slot = std::uint32_t;

    /// Sets values without a branch, as nothing predicts which of them change.
    struct Pen {
        std::uint64_t* values;
        Slot* next_change;

        void set(std::size_t slot, std::uint64_t value) {
            *next_change = static_cast<Slot>(slot);
            next_change += values[slot] != value ? 1 : 0;
            values[slot] = value;
        }
    };

    /// Makes `count` slots that hold zero, and returns the first. It moves all values.
    Slot add(unsigned count) {
        values_.resize(values_.size() + count);
        return static_cast<Slot>(values_.size() - count);
    }

    /// A pen that may set values so many times. Give it back before anything else is called.
    Pen open(std::size_t sets) {
        if (changes_.size() <= changed_ + sets) changes_.resize(changed_ + sets + 1);
        return {values_.data(), changes_.data() + changed_};
    }

    void close(Pen pen) { changed_ = static_cast<std::size_t>(pen.next_change - changes_.data()); }

    [[nodiscard]] std::size_t size() const { return values_.size(); }
    [[nodiscard]] const std::uint64_t* data() const { return values_.data(); }

    // The slots that have changed since forget_changes(), once for each change.
    [[nodiscard]] const Slot* first_change() const { return changes_.data(); }
    [[nodiscard]] const Slot* end_of_changes() const { return changes_.data() + changed_; }
    void forget_changes() { changed_ = 0; }

private:
    std::vector<std::uint64_t> values_;
    std::vector<Slot> changes_;
    std::size_t changed_ = 0;
};

}  // namespace weft
