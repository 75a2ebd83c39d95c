#include "testbenches/coherence/cache_lines.hpp"

#include <algorithm>

namespace weft::coherence {

CacheLines::CacheLines(unsigned bytes, unsigned ways)
    : is_empty_{bytes == 0},
      ways_{ways},
      lines_(std::max(bytes / line_bytes, ways)),
      set_mask_{lines_.size() / ways - 1} {
    hints_.fill(lines_.data());
}

std::span<Line> CacheLines::set_of(Address line) {
    return {&lines_[(line / line_bytes & set_mask_) * ways_], ways_};
}

Line* CacheLines::find(Address line) {
    for (Line& way : set_of(line)) {
        if (way.readable_ == line) return &way;
    }
    return nullptr;
}

Line& CacheLines::victim(Address line) {
    return *std::ranges::min_element(
        set_of(line), {}, [](const Line& way) { return way.state_ == State::invalid ? 0 : way.last_use_; });
}

}  // namespace weft::coherence
