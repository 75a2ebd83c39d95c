// When SystemC 2.3 is loaded, it clears a 3 MB ring for the temporaries of big integers. Touching those pages
// takes more time and memory than a short run on a small network does. The ring is used round and round with
// no further clearing, so nothing depends on the zeros, and the command's own memset leaves that one call
// out.

#include <cstddef>
#include <cstdint>
#include <systemc>

#if SC_VERSION_MAJOR < 3 && defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__)

extern "C" {

/// The C library's memset, by the other name that it has.
void* library_memset(void* first, int value, std::size_t bytes, std::size_t room) __asm__("__memset_chk");
void* own_memset(void* first, int value, std::size_t bytes) __asm__("memset");

void* own_memset(void* first, int value, std::size_t bytes) {
    constexpr std::size_t ring_bytes = 0x300000;
    if (bytes == ring_bytes && first == sc_core::sc_temp_heap.m_bgn_p) return first;
    return library_memset(first, value, bytes, PTRDIFF_MAX);
}
}

#endif
