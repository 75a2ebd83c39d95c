#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

/// Enough of an assembler and a linker for RISC-V tests that need no cross-compiler.
namespace weft::test::guest {

using Word = std::uint32_t;
using Code = std::vector<Word>;

inline constexpr Word ram = 0x8000'0000;
inline constexpr Word ecall = 0x73;
inline constexpr Word mret = 0x3020'0073;
inline constexpr Word wfi = 0x1050'0073;
inline constexpr Word fence_i = 0x100f;
inline constexpr Word jump_to_self = 0x6f;

constexpr Word encode(Word opcode, Word rd, Word funct3, Word rs1, Word upper) {
    return upper << 20U | rs1 << 15U | funct3 << 12U | rd << 7U | opcode;
}

constexpr Word compute(Word funct7, Word funct3, Word rd, Word rs1, Word rs2) {
    return encode(0x33, rd, funct3, rs1, funct7 << 5U | rs2);
}

constexpr Word addi(Word rd, Word rs1, int value) {
    return encode(0x13, rd, 0, rs1, value);
}
constexpr Word lw(Word rd, Word rs1, int offset = 0) {
    return encode(0x03, rd, 2, rs1, offset);
}
constexpr Word sw(Word rs2, Word rs1) {
    return encode(0x23, 0, 2, rs1, rs2);
}
constexpr Word jalr(Word rs1) {
    return encode(0x67, 0, 0, rs1, 0);
}
constexpr Word csrr(Word rd, Word number) {
    return encode(0x73, rd, 2, 0, number);
}
constexpr Word csrw(Word number, Word rs1) {
    return encode(0x73, 0, 1, rs1, number);
}
constexpr Word amo(Word funct5, Word rd, Word rs1, Word rs2) {
    return encode(0x2f, rd, 2, rs1, funct5 << 7U | rs2);
}

/// Two instructions.
inline Code li(Word rd, Word value) {
    return {((value + 0x800) & ~0xfffU) | rd << 7U | 0x37U, addi(rd, rd, static_cast<int>(value))};
}

inline Code join(std::initializer_list<Code> parts) {
    Code all;
    for (const Code& part : parts) all.insert(all.end(), part.begin(), part.end());
    return all;
}

/// An executable that starts with `code` at `address`.
inline std::string elf(const Code& code, Word address = ram) {
    const auto bytes = static_cast<Word>(4 * code.size());
    const Code file =
        join({{0x464c'457f, 0x01'0101, 0, 0, 243U << 16U | 2U, 1, address, 52, 0, 0, 32U << 16U | 52U, 1, 0},
              {1, 84, address, address, bytes, bytes, 7, 4},
              code});
    return {reinterpret_cast<const char*>(file.data()), 4 * file.size()};
}

}  // namespace weft::test::guest
