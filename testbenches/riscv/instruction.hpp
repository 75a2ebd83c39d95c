#pragma once

#include <cstdint>

namespace weft::riscv {

using Word = std::uint32_t;

// clang-format off
enum class Op : std::uint8_t {
    constant, jal, jalr, beq, bne, blt, bge, bltu, bgeu,
    lb, lh, lw, lbu, lhu, sb, sh, sw,
    addi, slli, slti, sltiu, xori, srli, srai, ori, andi,
    add, sub, sll, slt, sltu, bit_xor, srl, sra, bit_or, bit_and,
    mul, mulh, mulhsu, mulhu, div, divu, rem, remu,
    atomic, fence, fence_i, csr, ecall, ebreak, mret, wfi, jump_to_self, illegal,
};
// clang-format on

/// An instruction as decoded at its address, so that `immediate` holds a jump's or a branch's target.
struct Instruction {
    static constexpr Word nowhere = 1;
    static constexpr std::uint8_t discard = 32;  ///< Takes the place of x0 as a destination.

    Word pc = nowhere;
    Word immediate = 0;
    Word bits = 0;
    Op op = Op::illegal;
    std::uint8_t rd = discard;
    std::uint8_t rs1 = 0;
    std::uint8_t rs2 = 0;
};

/// `count` bits of a word, from bit `first` up.
constexpr Word bits_of(Word word, unsigned first, unsigned count) {
    return word >> first & ((1U << count) - 1);
}

constexpr Word sign_extend(Word value, unsigned bits) {
    return static_cast<Word>(static_cast<std::int32_t>(value << (32 - bits)) >> (32 - bits));
}

Instruction decode(Word bits, Word pc);

}  // namespace weft::riscv
