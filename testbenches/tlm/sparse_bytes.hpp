#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>

namespace tlm {
class tlm_generic_payload;
}  // namespace tlm

namespace weft {

/// A 64-bit address space of bytes that start as 0. Only the pages in use take memory.
class SparseBytes {
public:
    static constexpr std::uint64_t page_bytes = 4096;

    /// The byte at an address. The rest of its page follows it, and never moves.
    std::uint8_t& at(std::uint64_t address) { return pages_[address / page_bytes][address % page_bytes]; }

    void read(std::uint64_t address, std::uint8_t* data, std::size_t length) const;
    void write(std::uint64_t address, const std::uint8_t* data, std::size_t length);

    /// Carries out a read or write, with its streaming width and byte enables.
    void execute(tlm::tlm_generic_payload& payload);

private:
    std::unordered_map<std::uint64_t, std::array<std::uint8_t, page_bytes>> pages_;
};

}  // namespace weft
