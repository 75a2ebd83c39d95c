#include "testbenches/tlm/sparse_bytes.hpp"

#include <algorithm>

#include <weft/tlm/splitter.hpp>

namespace weft {
namespace {

/// Calls `visit` with the offset and length of each run of bytes that lies in one page.
template <class Visit>
void by_page(std::uint64_t address, std::size_t length, Visit visit) {
    for (std::size_t offset = 0, count = 0; offset < length; offset += count) {
        count =
            std::min(length - offset, SparseBytes::page_bytes - (address + offset) % SparseBytes::page_bytes);
        visit(offset, count);
    }
}

}  // namespace

void SparseBytes::read(std::uint64_t address, std::uint8_t* data, std::size_t length) const {
    by_page(address, length, [&](std::size_t offset, std::size_t count) {
        const auto page = pages_.find((address + offset) / page_bytes);
        if (page == pages_.end()) {
            std::fill_n(data + offset, count, 0);
        } else {
            std::copy_n(&page->second[(address + offset) % page_bytes], count, data + offset);
        }
    });
}

void SparseBytes::write(std::uint64_t address, const std::uint8_t* data, std::size_t length) {
    by_page(address, length, [&](std::size_t offset, std::size_t count) {
        std::copy_n(data + offset, count, &at(address + offset));
    });
}

void SparseBytes::execute(Payload& payload) {
    const unsigned char* enables = payload.get_byte_enable_ptr();
    for (Splitter rest{payload, span_of(payload)}; !rest.done();) {
        const std::uint64_t address = rest.address();
        const unsigned offset = rest.offset();
        const unsigned count = rest.advance(enables == nullptr ? ~std::uint64_t{0} : address);
        if (enables != nullptr && enables[offset % payload.get_byte_enable_length()] == TLM_BYTE_DISABLED)
            continue;
        if (payload.is_read()) read(address, payload.get_data_ptr() + offset, count);
        if (payload.is_write()) write(address, payload.get_data_ptr() + offset, count);
    }
}

}  // namespace weft
