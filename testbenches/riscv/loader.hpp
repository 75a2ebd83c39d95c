#pragma once

#include <map>
#include <set>
#include <tlm>

#include "testbenches/riscv/program.hpp"

namespace weft::riscv {

/// The programs of one platform. Each is read and loaded once, however many cores run it.
class Loader {
public:
    /// Throws InputError for a bad file, and for one that would overwrite another program.
    const Program& read(const std::string& path);

    /// Writes a program by debug transport. Throws InputError if any of it finds no memory.
    void load(const Program& program, tlm::tlm_transport_dbg_if<>& memory);

private:
    std::map<std::string, Program> programs_;
    std::set<const Program*> loaded_;
};

}  // namespace weft::riscv
