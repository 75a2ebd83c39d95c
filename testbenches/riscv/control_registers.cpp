#include "testbenches/riscv/control_registers.hpp"

namespace weft::riscv {
namespace {

// clang-format off
enum Number : Word {
    mstatus = 0x300, misa = 0x301, mie = 0x304, mstatush = 0x310, mcountinhibit = 0x320,
    mscratch = 0x340, mepc = 0x341, mcause = 0x342, mtval = 0x343, mip = 0x344,
    mcycle = 0xb00, minstret = 0xb02, cycle = 0xc00, time = 0xc01, instret = 0xc02, mhartid = 0xf14,
};
// clang-format on

constexpr Word upper_half = 0x80;  ///< What a counter's number has more for its upper 32 bits.
constexpr Word rv32ima = 1U << 30U | 1U << ('I' - 'A') | 1U << ('M' - 'A') | 1U << ('A' - 'A');

/// The event counters, the memory protection and the identifiers, which the specification lets be zero.
bool is_always_zero(Word number) {
    const auto within = [=](Word first, Word last) { return number >= first && number <= last; };
    return number == mstatush || number == mcountinhibit || within(0x323, 0x33f) || within(0x3a0, 0x3ef) ||
           within(0xb03, 0xb1f) || within(0xb83, 0xb9f) || within(0xf11, 0xf15);
}

/// What to add to a count so that one half of it reads `value` for the next instruction.
std::uint64_t correction(std::uint64_t count, Word number, Word value) {
    const unsigned shift = (number & upper_half) != 0 ? 32 : 0;
    return ((count & ~(std::uint64_t{~0U} << shift)) | std::uint64_t{value} << shift) - count - 1;
}

}  // namespace

std::optional<std::uint64_t> ControlRegisters::counter(Word number) const {
    switch (number & ~upper_half) {
        case mcycle:
        case cycle:
            return outside_.cycles() + cycle_offset_;
        case minstret:
        case instret:
            return retired_ + retired_offset_;
        case time:
            return outside_.time();
        default:
            return std::nullopt;
    }
}

std::optional<Word> ControlRegisters::read(Word number) const {
    switch (number) {
        case mstatus:
            return status_ | status_mpp;
        case misa:
            return rv32ima;
        case mie:
            return enabled_;
        case mtvec:
            return vector_;
        case mscratch:
            return scratch_;
        case mepc:
            return return_pc_;
        case mcause:
            return cause_;
        case mtval:
            return value_;
        case mip:
            return outside_.pending_interrupts();
        case mhartid:
            return hart_id_;
        default:
            break;
    }
    if (const auto count = counter(number))
        return static_cast<Word>(*count >> ((number & upper_half) != 0 ? 32 : 0));
    return is_always_zero(number) ? std::optional<Word>{0} : std::nullopt;
}

bool ControlRegisters::write(Word number, Word value) {
    switch (number) {
        case mstatus:
            status_ = value & (status_mie | status_mpie);
            break;
        case mie:
            enabled_ = value & (1U << software_interrupt | 1U << timer_interrupt);
            break;
        case mtvec:
            vector_ = value & ~2U;
            break;
        case mscratch:
            scratch_ = value;
            break;
        case mepc:
            return_pc_ = value & ~3U;
            break;
        case mcause:
            cause_ = value;
            break;
        case mtval:
            value_ = value;
            break;
        case mcycle:
        case mcycle + upper_half:
            cycle_offset_ += correction(*counter(number), number, value);
            break;
        case minstret:
        case minstret + upper_half:
            retired_offset_ += correction(*counter(number), number, value);
            break;
        default:
            break;
    }
    return number >> 10U != 3;
}

Word ControlRegisters::enter_exception(Word cause, Word pc, Word value) {
    status_ = takes_interrupts() ? status_mpie : 0;
    return_pc_ = pc;
    cause_ = cause;
    value_ = value;
    return vector_ & ~3U;
}

Word ControlRegisters::enter_interrupt(unsigned number, Word pc) {
    const bool is_vectored = (vector_ & 1U) != 0;
    return enter_exception(1U << 31U | number, pc, 0) + (is_vectored ? 4 * number : 0);
}

Word ControlRegisters::leave_trap() {
    status_ = status_mpie | ((status_ & status_mpie) != 0 ? status_mie : 0);
    return return_pc_;
}

}  // namespace weft::riscv
