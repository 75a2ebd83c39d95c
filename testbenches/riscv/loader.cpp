#include "testbenches/riscv/loader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <weft/core/error.hpp>

namespace weft::riscv {
namespace {

/// The first address at which two segments hold different bytes.
std::optional<std::uint64_t> clash(const Segment& a, const Segment& b) {
    const std::uint64_t end = std::min(a.address + a.bytes.size(), b.address + b.bytes.size());
    for (std::uint64_t address = std::max(a.address, b.address); address < end; ++address) {
        if (a.bytes[address - a.address] != b.bytes[address - b.address]) return address;
    }
    return std::nullopt;
}

void require_apart(const Program& program, const Program& other) {
    for (const Segment& segment : program.segments) {
        for (const Segment& others : other.segments) {
            if (const auto address = clash(segment, others)) {
                throw InputError{fmt::format("{} would overwrite {} at address {:#010x}; link them apart",
                                             program.path, other.path, *address)};
            }
        }
    }
}

}  // namespace

const Program& Loader::read(const std::string& path) {
    if (const auto known = programs_.find(path); known != programs_.end()) return known->second;
    Program program = read_program(path);
    for (const auto& other : programs_) require_apart(program, other.second);
    return programs_[path] = std::move(program);
}

void Loader::load(const Program& program, tlm::tlm_transport_dbg_if<>& memory) {
    if (!loaded_.insert(&program).second) return;
    for (Segment segment : program.segments) {
        tlm::tlm_generic_payload payload;
        payload.set_write();
        payload.set_address(segment.address);
        payload.set_data_ptr(segment.bytes.data());
        payload.set_data_length(segment.bytes.size());
        const unsigned written = memory.transport_dbg(payload);
        if (written == segment.bytes.size()) continue;
        throw InputError{
            fmt::format("{}: no memory takes its bytes at address {:#010x}, so it cannot start at pc "
                        "{:#010x}; map a memory there, or link the program for this platform",
                        program.path, segment.address + written, program.entry)};
    }
}

}  // namespace weft::riscv
