#pragma once

#include <string>

#include "testbenches/riscv/instruction.hpp"

namespace weft::riscv {

/// The values of mcause for exceptions.
enum class Cause : Word {
    misaligned_jump = 0,
    fetch_fault = 1,
    illegal_instruction = 2,
    breakpoint = 3,
    misaligned_load = 4,
    load_fault = 5,
    misaligned_store = 6,
    store_fault = 7,
    environment_call = 11,
};

struct Trap {
    Cause cause = Cause::illegal_instruction;
    Word pc = 0;
    Word value = 0;        ///< For mtval: an address, or an instruction's bits.
    std::string reason{};  ///< Why an access failed.

    bool operator==(const Trap&) const = default;
};

/// Such as "illegal instruction 0x00000000 at pc 0x80000004".
std::string describe(const Trap& trap);

}  // namespace weft::riscv
