#pragma once

#include <bit>
#include <cstring>
#include <span>
#include <vector>

#include "testbenches/coherence/message.hpp"

namespace weft::coherence {

static_assert(std::endian::native == std::endian::little, "values are copied to and from the guest's bytes");

/// One way of one set.
class Line {
public:
    [[nodiscard]] std::uint32_t address() const { return readable_; }
    [[nodiscard]] State state() const { return state_; }

    void set(Address line, State state) {
        state_ = state;
        readable_ = state >= State::shared ? static_cast<std::uint32_t>(line) : none;
        writable_ = state >= State::exclusive ? static_cast<std::uint32_t>(line) : none;
    }

    [[nodiscard]] std::uint32_t read(std::uint32_t address, unsigned size) const {
        std::uint32_t value = 0;
        std::memcpy(&value, &bytes[address % line_bytes], size);
        return value;
    }

    void write(std::uint32_t address, unsigned size, std::uint32_t value) {
        std::memcpy(&bytes[address % line_bytes], &value, size);
        state_ = State::modified;
    }

    Agent* home = nullptr;
    LineBytes bytes{};

private:
    friend class CacheLines;
    static constexpr std::uint32_t none = ~0U;

    // The tag once for each permission, so that a hit is one comparison.
    std::uint32_t readable_ = none;
    std::uint32_t writable_ = none;
    std::uint64_t last_use_ = 0;
    State state_ = State::invalid;
};

enum class Intent { read, write };

/// The storage of a set-associative cache of a 32-bit address space, with least-recently-used replacement.
class CacheLines {
public:
    /// Both are powers of two. With no bytes, nothing ever hits.
    CacheLines(unsigned bytes, unsigned ways);

    [[nodiscard]] bool empty() const { return is_empty_; }

    /// The line that allows an access of 1, 2 or 4 bytes, which counts as its use. A misaligned one misses.
    Line* hit(std::uint32_t address, unsigned size, Intent intent) {
        Line*& hint = hints_[address / line_bytes % hints_.size()];
        const std::uint32_t tag = address & ~(line_bytes - size);
        const auto allows = [&] {
            return (intent == Intent::read ? hint->readable_ : hint->writable_) == tag;
        };
        if (!allows()) [[unlikely]] {
            Line* found = find(line_of(address));
            if (found == nullptr) return nullptr;
            hint = found;
            if (!allows()) return nullptr;
        }
        hint->last_use_ = ++uses_;
        return hint;
    }

    Line* find(Address line);

    /// The way that `line` would replace.
    Line& victim(Address line);

private:
    std::span<Line> set_of(Address line);

    bool is_empty_;
    unsigned ways_;
    std::vector<Line> lines_;
    Address set_mask_;
    std::uint64_t uses_ = 0;
    std::array<Line*, 1024> hints_{};  ///< Where an address last hit. They spare the host the search.
};

}  // namespace weft::coherence
