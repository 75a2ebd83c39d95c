#include "testbenches/riscv/trap.hpp"

#include <fmt/format.h>

namespace weft::riscv {
namespace {

const char* wording(Cause cause) {
    switch (cause) {
        case Cause::misaligned_jump:
            return "jump to the misaligned address {:#010x}";
        case Cause::fetch_fault:
            return "failed fetch from address {:#010x}";
        case Cause::illegal_instruction:
            return "illegal instruction {:#010x}";
        case Cause::breakpoint:
            return "ebreak";
        case Cause::misaligned_load:
        case Cause::misaligned_store:
            return "atomic access to the misaligned address {:#010x}";
        case Cause::load_fault:
            return "failed load from address {:#010x}";
        case Cause::store_fault:
            return "failed store to address {:#010x}";
        case Cause::environment_call:
            return "ecall";
    }
    return "";
}

}  // namespace

std::string describe(const Trap& trap) {
    const std::string what = fmt::format(fmt::runtime(wording(trap.cause)), trap.value);
    return fmt::format("{} at pc {:#010x}{}", what, trap.pc,
                       trap.reason.empty() ? "" : " (" + trap.reason + ")");
}

}  // namespace weft::riscv
