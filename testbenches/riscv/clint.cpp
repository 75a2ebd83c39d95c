#include "testbenches/riscv/clint.hpp"

#include <weft/core/bits.hpp>
#include <weft/core/error.hpp>

#include "testbenches/riscv/surroundings.hpp"

namespace weft::riscv {
namespace {

using sc_core::sc_time;
using sc_core::sc_time_stamp;

constexpr std::uint64_t mtimecmp = 0x4000;
constexpr std::uint64_t mtime = 0xbff8;

/// A 64-bit register after a write to some of its bytes.
std::uint64_t patched(std::uint64_t old, std::uint64_t offset, unsigned size, std::uint64_t value) {
    const unsigned shift = 8 * (offset % 8);
    return (old & ~bit_range(shift, 8 * size)) | value << shift;
}

}  // namespace

Clint::Clint(const sc_core::sc_module_name& name, BuildContext& context) : RegisterDevice{name, context} {
    if (context.index() != 0) throw InputError{"a platform takes one clint, which serves all its cores"};
}

std::uint64_t Clint::count_at(const sc_time& time) const {
    return time.value() / tick_.value() + count_offset_;
}

Word Clint::pending_at(unsigned hart, const sc_time& time) const {
    const Word timer = count_at(time) >= harts_[hart].alarm ? 1 : 0;
    return static_cast<Word>(harts_[hart].software) << software_interrupt | timer << timer_interrupt;
}

std::optional<sc_time> Clint::until_alarm(unsigned hart) const {
    const std::uint64_t ticks = harts_[hart].alarm - count_at(sc_time_stamp());
    if (ticks > (sc_core::sc_max_time() - sc_time_stamp()).value() / 2 / tick_.value()) return std::nullopt;
    return sc_time::from_value(ticks * tick_.value() - sc_time_stamp().value() % tick_.value());
}

std::uint64_t Clint::read(std::uint64_t offset) {
    if (offset < mtimecmp)
        return offset % 4 == 0 && offset / 4 < harts_.size() ? harts_[offset / 4].software : 0;
    const unsigned shift = 8 * (offset % 8);
    if (offset / 8 == mtime / 8) return count_at(sc_time_stamp()) >> shift;
    const std::uint64_t hart = (offset - mtimecmp) / 8;
    return hart < harts_.size() ? harts_[hart].alarm >> shift : 0;
}

void Clint::write(std::uint64_t offset, unsigned size, std::uint64_t value) {
    if (offset < mtimecmp) {
        if (offset % 4 != 0 || offset / 4 >= harts_.size()) return;
        harts_[offset / 4].software = value & 1U;
        harts_[offset / 4].changed.notify();
    } else if (offset / 8 == mtime / 8) {
        const std::uint64_t count = count_at(sc_time_stamp());
        count_offset_ += patched(count, offset, size, value) - count;
        for (PerHart& hart : harts_) hart.changed.notify();
    } else if (const std::uint64_t hart = (offset - mtimecmp) / 8; hart < harts_.size()) {
        harts_[hart].alarm = patched(harts_[hart].alarm, offset, size, value);
        harts_[hart].changed.notify();
    }
}

}  // namespace weft::riscv
