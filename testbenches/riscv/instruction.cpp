#include "testbenches/riscv/instruction.hpp"

#include <array>

namespace weft::riscv {
namespace {

using enum Op;
using ByFunct3 = std::array<Op, 8>;

constexpr ByFunct3 branches{beq, bne, illegal, illegal, blt, bge, bltu, bgeu};
constexpr ByFunct3 loads{lb, lh, lw, illegal, lbu, lhu, illegal, illegal};
constexpr ByFunct3 stores{sb, sh, sw, illegal, illegal, illegal, illegal, illegal};
constexpr ByFunct3 with_immediate{addi, slli, slti, sltiu, xori, srli, ori, andi};
constexpr ByFunct3 with_register{add, sll, slt, sltu, bit_xor, srl, bit_or, bit_and};
constexpr ByFunct3 alternates{sub, illegal, illegal, illegal, illegal, sra, illegal, illegal};
constexpr ByFunct3 products{mul, mulh, mulhsu, mulhu, div, divu, rem, remu};
constexpr ByFunct3 fences{fence, fence_i, illegal, illegal, illegal, illegal, illegal, illegal};

Op immediate_op(Word funct3, Word funct7) {
    const Op op = with_immediate[funct3];
    if ((op != slli && op != srli) || funct7 == 0) return op;
    return op == srli && funct7 == 0x20 ? srai : illegal;
}

Op register_op(Word funct3, Word funct7) {
    if (funct7 == 0) return with_register[funct3];
    if (funct7 == 1) return products[funct3];
    return funct7 == 0x20 ? alternates[funct3] : illegal;
}

Op atomic_op(Word funct3, Word funct5, Word rs2) {
    const bool exists = funct5 < 4 || funct5 % 4 == 0;
    return funct3 == 2 && exists && (funct5 != 2 || rs2 == 0) ? atomic : illegal;
}

Op system_op(Word bits, Word funct3) {
    switch (bits) {
        case 0x00000073:
            return ecall;
        case 0x00100073:
            return ebreak;
        case 0x30200073:
            return mret;
        case 0x10500073:
            return wfi;
        default:
            return funct3 % 4 != 0 ? csr : illegal;
    }
}

Word branch_offset(Word bits) {
    return sign_extend(bits_of(bits, 31, 1) << 12U | bits_of(bits, 7, 1) << 11U | bits_of(bits, 25, 6) << 5U |
                           bits_of(bits, 8, 4) << 1U,
                       13);
}

Word jump_offset(Word bits) {
    return sign_extend(bits_of(bits, 31, 1) << 20U | bits_of(bits, 12, 8) << 12U |
                           bits_of(bits, 20, 1) << 11U | bits_of(bits, 21, 10) << 1U,
                       21);
}

}  // namespace

Instruction decode(Word bits, Word pc) {
    const Word rd = bits_of(bits, 7, 5);
    const Word funct3 = bits_of(bits, 12, 3);
    const Word rs2 = bits_of(bits, 20, 5);
    const Word funct7 = bits_of(bits, 25, 7);
    const Word immediate = sign_extend(bits >> 20U, 12);
    const auto make = [&](Op op, Word value, Word destination) {
        return Instruction{pc,
                           value,
                           bits,
                           op,
                           destination == 0 ? Instruction::discard : static_cast<std::uint8_t>(destination),
                           static_cast<std::uint8_t>(bits_of(bits, 15, 5)),
                           static_cast<std::uint8_t>(rs2)};
    };
    switch (bits_of(bits, 0, 7)) {
        case 0x37:
            return make(constant, bits & ~0xfffU, rd);
        case 0x17:
            return make(constant, pc + (bits & ~0xfffU), rd);
        case 0x6f:
            return make(bits == 0x6f ? jump_to_self : jal, pc + jump_offset(bits), rd);
        case 0x67:
            return make(funct3 == 0 ? jalr : illegal, immediate, rd);
        case 0x63:
            return make(branches[funct3], pc + branch_offset(bits), 0);
        case 0x03:
            return make(loads[funct3], immediate, rd);
        case 0x23:
            return make(stores[funct3], sign_extend(funct7 << 5U | rd, 12), 0);
        case 0x13:
            return make(immediate_op(funct3, funct7), immediate, rd);
        case 0x33:
            return make(register_op(funct3, funct7), 0, rd);
        case 0x2f:
            return make(atomic_op(funct3, bits >> 27U, rs2), bits >> 27U, rd);
        case 0x0f:
            return make(fences[funct3], 0, 0);
        case 0x73:
            return make(system_op(bits, funct3), bits >> 20U, rd);
        default:
            return make(illegal, 0, 0);
    }
}

}  // namespace weft::riscv
