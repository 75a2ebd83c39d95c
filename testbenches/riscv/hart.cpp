#include "testbenches/riscv/hart.hpp"

#include <algorithm>

namespace weft::riscv {
namespace {

using coherence::Atomic;

constexpr unsigned line_words = coherence::line_bytes / 4;
constexpr unsigned a0 = 10;

/// A handler that returns this often to the same fault, and changes no register, is taken never to mend it.
constexpr unsigned most_repeats = 1000;

/// A handler that takes this many exceptions, and returns from none, is taken to be faulting itself.
constexpr unsigned most_nested_traps = 1000;

}  // namespace

Hart::Hart(Word id, unsigned instruction_cache, coherence::CacheLines& data_cache, Surroundings& outside)
    : decoded_(std::max(instruction_cache / 4, 1U)),
      data_cache_{data_cache},
      outside_{outside},
      control_{id, retired_, outside} {
    x_[a0] = id;
}

void Hart::run(unsigned budget) {
    awaited_.reset();
    if (control_.takes_interrupts()) take_interrupt();
    if (run_hits(budget) == 0) return;
    const Instruction instruction = slot_of(pc_);
    if (instruction.pc == pc_) {
        execute(instruction);
    } else {
        fetch();
    }
}

void Hart::take_interrupt() {
    const Word due = outside_.pending_interrupts() & control_.enabled_interrupts();
    if (due == 0) return;
    pc_ = control_.enter_interrupt(
        bits_of(due, software_interrupt, 1) != 0 ? software_interrupt : timer_interrupt, pc_);
}

void Hart::fetch() {
    std::array<Word, line_words> words{};
    Word first = pc_ & ~(coherence::line_bytes - 1);
    std::span<Word> fetched{words};
    // A memory may end in the middle of a line.
    if (decoded_.size() == 1 || !outside_.fetch(first, fetched)) {
        first = pc_;
        fetched = fetched.first(1);
        if (!outside_.fetch(first, fetched)) return raise(Cause::fetch_fault, pc_);
    }
    for (const Word bits : fetched) {
        slot_of(first) = decode(bits, first);
        first += 4;
    }
}

void Hart::execute(const Instruction& instruction) {
    switch (instruction.op) {
        case Op::lb:
            return load(instruction, 1, true);
        case Op::lh:
            return load(instruction, 2, true);
        case Op::lw:
            return load(instruction, 4, true);
        case Op::lbu:
            return load(instruction, 1, false);
        case Op::lhu:
            return load(instruction, 2, false);
        case Op::sb:
            return store(instruction, 1);
        case Op::sh:
            return store(instruction, 2);
        case Op::sw:
            return store(instruction, 4);
        case Op::atomic:
            return atomic(instruction);
        case Op::csr:
            return access_csr(instruction);
        case Op::ecall:
            return raise(Cause::environment_call, 0);
        case Op::ebreak:
            return raise(Cause::breakpoint, pc_);
        case Op::illegal:
            return raise(Cause::illegal_instruction, instruction.bits);
        case Op::jalr:
            return raise(Cause::misaligned_jump, (x_[instruction.rs1] + instruction.immediate) & ~1U);
        case Op::fence_i:
            std::ranges::fill(decoded_, Instruction{});
            return retire(instruction, 0);
        case Op::mret:
            ++retired_;
            pc_ = control_.leave_trap();
            return open_trap_.reset();
        case Op::wfi:
            jumps_to_itself_ = false;
            awaited_ = control_.enabled_interrupts();
            return retire(instruction, 0);
        case Op::jump_to_self:
            jumps_to_itself_ = true;
            awaited_ = control_.takes_interrupts() ? control_.enabled_interrupts() : 0;
            ++retired_;
            return;
        default:  // a jump or a branch
            return raise(Cause::misaligned_jump, instruction.immediate);
    }
}

// A misaligned access goes byte by byte.
void Hart::load(const Instruction& instruction, unsigned size, bool is_signed) {
    const Word address = x_[instruction.rs1] + instruction.immediate;
    const unsigned part = address % size == 0 ? size : 1;
    Word value = 0;
    for (unsigned offset = 0; offset < size; offset += part) {
        const auto loaded = outside_.load(address + offset, part);
        if (!loaded) return raise(Cause::load_fault, address + offset);
        value |= *loaded << 8 * offset;
    }
    retire(instruction, is_signed ? sign_extend(value, 8 * size) : value);
}

void Hart::store(const Instruction& instruction, unsigned size) {
    const Word address = x_[instruction.rs1] + instruction.immediate;
    const unsigned part = address % size == 0 ? size : 1;
    for (unsigned offset = 0; offset < size; offset += part) {
        if (!outside_.store(address + offset, part, x_[instruction.rs2] >> 8 * offset)) {
            return raise(Cause::store_fault, address + offset);
        }
    }
    retire(instruction, 0);
}

void Hart::atomic(const Instruction& instruction) {
    const auto operation = static_cast<Atomic>(instruction.immediate);
    const bool only_reads = operation == Atomic::load_reserved;
    const Word address = x_[instruction.rs1];
    if (address % 4 != 0)
        return raise(only_reads ? Cause::misaligned_load : Cause::misaligned_store, address);
    const auto result = outside_.atomic(operation, address, x_[instruction.rs2]);
    if (!result) return raise(only_reads ? Cause::load_fault : Cause::store_fault, address);
    retire(instruction, *result);
}

void Hart::access_csr(const Instruction& instruction) {
    enum Action : Word { replace = 1, set, clear };
    const Word number = instruction.immediate;
    const Word action = bits_of(instruction.bits, 12, 2);
    const Word operand = bits_of(instruction.bits, 14, 1) != 0 ? instruction.rs1 : x_[instruction.rs1];
    const auto old = control_.read(number);
    if (!old) return raise(Cause::illegal_instruction, instruction.bits);
    if (action == replace || instruction.rs1 != 0) {
        const Word merged = action == set ? *old | operand : *old & ~operand;
        if (!control_.write(number, action == replace ? operand : merged)) {
            return raise(Cause::illegal_instruction, instruction.bits);
        }
        // Start-up code probes for registers by pointing mtvec past each, and never returns from those traps.
        if (number == ControlRegisters::mtvec) open_trap_.reset();
    }
    retire(instruction, *old);
}

void Hart::retire(const Instruction& instruction, Word result) {
    x_[instruction.rd] = result;
    pc_ += 4;
    ++retired_;
}

void Hart::raise(Cause cause, Word value) {
    const bool was_refused =
        cause == Cause::fetch_fault || cause == Cause::load_fault || cause == Cause::store_fault;
    const Trap trap{cause, pc_, value, was_refused ? outside_.refusal() : ""};
    if (!control_.has_handler()) {
        failure_ = describe(trap) + ", and the program has no trap handler";
    } else if (!is_stuck_on(trap)) {
        pc_ = control_.enter_exception(static_cast<Word>(cause), pc_, value);
    }
}

bool Hart::is_stuck_on(const Trap& trap) {
    const bool is_meant = trap.cause == Cause::environment_call || trap.cause == Cause::breakpoint;
    const bool repeats = trap == last_trap_ && x_ == registers_at_last_trap_;
    repeats_ = repeats && !is_meant ? repeats_ + 1 : 0;
    nested_traps_ = open_trap_ && trap.pc == last_trap_.pc ? nested_traps_ + 1 : 0;
    last_trap_ = trap;
    registers_at_last_trap_ = x_;
    if (!open_trap_) open_trap_ = trap;
    if (nested_traps_ == most_nested_traps) {
        failure_ = describe(*open_trap_) + ", and its handler keeps trapping: " + describe(trap);
    } else if (repeats_ == most_repeats) {
        failure_ = describe(trap) + ", and its handler keeps returning to it";
    }
    return !failure_.empty();
}

}  // namespace weft::riscv
