#include "testbenches/devices/memory_timing.hpp"

#include <algorithm>
#include <cmath>

namespace weft {

MemoryTiming::Time MemoryTiming::row_ready(std::uint64_t address, Time arrival) const {
    const Bank& bank = banks_[row_of(address) % banks_.size()];
    const Time free = std::max(arrival, bank.free);
    if (bank.row == row_of(address)) return free;
    return free + (bank.row == closed ? 0 : spec_.precharge) + spec_.activate;
}

MemoryTiming::Time MemoryTiming::book(std::uint64_t address, unsigned bytes, Time arrival, Time now) {
    ++accesses_;
    if (spec_.time_per_byte == 0) return std::max(arrival, now);
    Bank& bank = banks_[row_of(address) % banks_.size()];
    const auto length = static_cast<Time>(std::ceil(bytes * spec_.time_per_byte));
    const Time end = std::max(now, row_ready(address, arrival)) + length;
    row_hits_ += bank.row == row_of(address) ? 1 : 0;
    bus_time_ += static_cast<double>(length);
    bank = {row_of(address), end};
    return end;
}

}  // namespace weft
