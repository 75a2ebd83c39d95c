#include <weft/core/arena.hpp>

#include <sys/mman.h>

namespace weft {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20U;

std::size_t aligned_for(std::size_t bytes, std::size_t alignment) {
    return bytes < huge_page ? alignment : huge_page;
}

}  // namespace

void* Arena::Blocks::do_allocate(std::size_t bytes, std::size_t alignment) {
    void* const block = std::pmr::new_delete_resource()->allocate(bytes, aligned_for(bytes, alignment));
#ifdef MADV_HUGEPAGE
    if (bytes >= huge_page) madvise(block, bytes, MADV_HUGEPAGE);  // only advice, so it may fail
#endif
    return block;
}

void Arena::Blocks::do_deallocate(void* block, std::size_t bytes, std::size_t alignment) {
    std::pmr::new_delete_resource()->deallocate(block, bytes, aligned_for(bytes, alignment));
}

}  // namespace weft
