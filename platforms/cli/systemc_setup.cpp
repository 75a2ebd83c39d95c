#include "platforms/cli/systemc_setup.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <memory>
#include <systemc>

namespace weft {
namespace {

/// SystemC 2.3 zeroes 3 MB for big-integer temporaries when it is loaded, which is more than a small network
/// takes. Pages that are given back read as zero again, should anything use them. It runs ahead of
/// the program's other initializers, which would add to the peak.
[[gnu::constructor(101)]] void release_scratch_heap() {
#if SC_VERSION_MAJOR < 3 && defined(__linux__)
    const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    void* first = sc_core::sc_temp_heap.m_bgn_p;
    std::size_t bytes = sc_core::sc_temp_heap.length();
    if (std::align(page, page, first, bytes) != nullptr) madvise(first, bytes / page * page, MADV_DONTNEED);
#endif
}

}  // namespace

void set_up_systemc() {
    setenv("SYSTEMC_DISABLE_COPYRIGHT_MESSAGE", "1", 1);
    sc_core::sc_report_handler::set_actions(sc_core::SC_INFO, sc_core::SC_DO_NOTHING);
}

}  // namespace weft
