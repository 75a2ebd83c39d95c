#pragma once

#include <optional>
#include <string>
#include <vector>

#include "testbenches/riscv/instruction.hpp"

namespace weft::riscv {

struct Segment {
    Word address = 0;
    std::vector<std::uint8_t> bytes;
};

struct Program {
    std::string path;
    Word entry = 0;
    std::vector<Segment> segments;
    std::optional<Word> tohost;  ///< The address of that symbol, through which riscv-tests end.
};

/// Reads an RV32IMA executable. Throws InputError, which names the file, for anything else.
Program read_program(const std::string& path);

}  // namespace weft::riscv
