#pragma once

#include <tlm>
#include <vector>

#include <weft/tlm/pool.hpp>

namespace weft {

using Payload = tlm::tlm_generic_payload;

/// The number of distinct addresses that a transport call touches. A streaming width of 0 means none.
inline unsigned span_of(const Payload& payload) {
    const unsigned width = payload.get_streaming_width();
    return width == 0 ? payload.get_data_length() : std::min(width, payload.get_data_length());
}

/// Walks through a transaction's bytes in order, beat after beat if it streams.
class Splitter {
public:
    Splitter() = default;
    Splitter(const Payload& whole, unsigned span)
        : base_{whole.get_address()}, length_{whole.get_data_length()}, span_{span} {}

    [[nodiscard]] bool done() const { return offset_ == length_; }
    [[nodiscard]] bool streams() const { return span_ < length_; }
    [[nodiscard]] unsigned offset() const { return offset_; }
    [[nodiscard]] std::uint64_t address() const { return base_ + in_beat_; }

    /// Whether the addresses have run past the top of the address space.
    [[nodiscard]] bool wrapped() const { return address() < base_; }

    /// Passes the bytes up to address `last`, or to the end of the beat, and returns their number.
    unsigned advance(std::uint64_t last) {
        const unsigned left = std::min(span_ - in_beat_, length_ - offset_);
        const auto count = static_cast<unsigned>(std::min<std::uint64_t>(left - 1, last - address()) + 1);
        offset_ += count;
        in_beat_ = in_beat_ + count == span_ ? 0 : in_beat_ + count;
        return count;
    }

private:
    std::uint64_t base_ = 0;
    unsigned length_ = 0;
    unsigned span_ = 0;
    unsigned offset_ = 0;
    unsigned in_beat_ = 0;
};

/// A payload of Weft's own for part of another's data.
class PartPayload : public Payload {
public:
    /// Takes the next bytes of `whole`, up to address `last`, with a copy of its extensions.
    void cut_from(const Payload& whole, Splitter& rest, std::uint64_t last);

    /// Takes on the byte enables that `whole` has for these bytes.
    void copy_enables(const Payload& whole);

private:
    std::vector<unsigned char> enables_;
};

/// The parts of split transactions. Each returns here with its last reference.
class PartPool final : private tlm::tlm_mm_interface {
public:
    Payload& cut(const Payload& whole, Splitter& rest, std::uint64_t last);

    /// Copies a finished part's extensions back and lets go of it. The first error stays in `status`.
    static void merge(Payload& part, Payload& whole, tlm::tlm_response_status& status);

private:
    void free(Payload* part) override;

    Pool<PartPayload> parts_;
};

}  // namespace weft
