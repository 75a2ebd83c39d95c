// The interpreter's inner loop. Whatever it declines goes to Hart::execute().
#include "testbenches/riscv/hart.hpp"

namespace weft::riscv {
namespace {

using coherence::CacheLines;
using coherence::Intent;

constexpr std::int64_t as_signed(Word value) {
    return static_cast<std::int32_t>(value);
}

constexpr Word low(std::int64_t value) {
    return static_cast<Word>(value);
}

constexpr Word high(std::uint64_t product) {
    return static_cast<Word>(product >> 32U);
}

// In 64 bits, the most negative number divided by -1 does not overflow.
constexpr Word quotient(std::int64_t a, std::int64_t b) {
    return b == 0 ? ~0U : low(a / b);
}

constexpr Word remainder(std::int64_t a, std::int64_t b) {
    return low(b == 0 ? a : a % b);
}

/// Carries out one instruction. Returns false, with nothing changed, if that needs more than a cache hit.
[[gnu::always_inline]] inline bool step(const Instruction& instruction, Word* x, Word& pc,
                                        CacheLines& cache) {
    const Word a = x[instruction.rs1];
    const Word b = x[instruction.rs2];
    const Word immediate = instruction.immediate;
    const auto give = [&](Word result) {
        x[instruction.rd] = result;
        pc += 4;
        return true;
    };
    const auto jump = [&](Word target) {
        if (target % 4 != 0) return false;
        x[instruction.rd] = pc + 4;
        pc = target;
        return true;
    };
    const auto branch = [&](bool taken) { return taken ? jump(immediate) : give(0); };
    const auto load = [&](unsigned size, unsigned signed_bits) {
        const auto* line = cache.hit(a + immediate, size, Intent::read);
        return line != nullptr && give(sign_extend(line->read(a + immediate, size), signed_bits));
    };
    const auto store = [&](unsigned size) {
        auto* line = cache.hit(a + immediate, size, Intent::write);
        if (line == nullptr) return false;
        line->write(a + immediate, size, b);
        return give(0);
    };

    // clang-format off
    switch (instruction.op) {
        case Op::constant: return give(immediate);
        case Op::jal:      return jump(immediate);
        case Op::jalr:     return jump((a + immediate) & ~1U);
        case Op::beq:      return branch(a == b);
        case Op::bne:      return branch(a != b);
        case Op::blt:      return branch(as_signed(a) < as_signed(b));
        case Op::bge:      return branch(as_signed(a) >= as_signed(b));
        case Op::bltu:     return branch(a < b);
        case Op::bgeu:     return branch(a >= b);
        case Op::lb:       return load(1, 8);
        case Op::lh:       return load(2, 16);
        case Op::lw:       return load(4, 32);
        case Op::lbu:      return load(1, 32);
        case Op::lhu:      return load(2, 32);
        case Op::sb:       return store(1);
        case Op::sh:       return store(2);
        case Op::sw:       return store(4);
        case Op::addi:     return give(a + immediate);
        case Op::slli:     return give(a << immediate % 32);
        case Op::slti:     return give(static_cast<Word>(as_signed(a) < as_signed(immediate)));
        case Op::sltiu:    return give(static_cast<Word>(a < immediate));
        case Op::xori:     return give(a ^ immediate);
        case Op::srli:     return give(a >> immediate % 32);
        case Op::srai:     return give(low(as_signed(a) >> immediate % 32));
        case Op::ori:      return give(a | immediate);
        case Op::andi:     return give(a & immediate);
        case Op::add:      return give(a + b);
        case Op::sub:      return give(a - b);
        case Op::sll:      return give(a << b % 32);
        case Op::slt:      return give(static_cast<Word>(as_signed(a) < as_signed(b)));
        case Op::sltu:     return give(static_cast<Word>(a < b));
        case Op::bit_xor:  return give(a ^ b);
        case Op::srl:      return give(a >> b % 32);
        case Op::sra:      return give(low(as_signed(a) >> b % 32));
        case Op::bit_or:   return give(a | b);
        case Op::bit_and:  return give(a & b);
        case Op::mul:      return give(a * b);
        case Op::mulh:     return give(high(as_signed(a) * as_signed(b)));
        case Op::mulhsu:   return give(high(as_signed(a) * std::int64_t{b}));
        case Op::mulhu:    return give(high(std::uint64_t{a} * b));
        case Op::div:      return give(quotient(as_signed(a), as_signed(b)));
        case Op::divu:     return give(quotient(a, b));
        case Op::rem:      return give(remainder(as_signed(a), as_signed(b)));
        case Op::remu:     return give(remainder(a, b));
        case Op::fence:    return give(0);  // each access ends before the next begins
        default:           return false;
    }
    // clang-format on
}

}  // namespace

[[gnu::flatten]] unsigned Hart::run_hits(unsigned budget) {
    const Instruction* const decoded = decoded_.data();
    const std::size_t mask = decoded_.size() - 1;
    CacheLines& cache = data_cache_;
    Word pc = pc_;
    unsigned left = budget;
    for (; left != 0; --left) {
        const Instruction& instruction = decoded[pc / 4 & mask];
        if (instruction.pc != pc || !step(instruction, x_.data(), pc, cache)) [[unlikely]]
            break;
    }
    pc_ = pc;
    retired_ += budget - left;
    return left;
}

}  // namespace weft::riscv
