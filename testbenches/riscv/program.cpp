#include "testbenches/riscv/program.hpp"

#include <fmt/format.h>
#include <gelf.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <memory>
#include <string_view>

#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>

namespace weft::riscv {
namespace {

constexpr const char* remedy = "build it with riscv64-unknown-elf-gcc -march=rv32ima -mabi=ilp32";

std::vector<char> read_image(const std::string& path) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) throw InputError{"cannot read the program: " + error.message()};
    if (size > limits::program_bytes) throw InputError{"the program is larger than the limit of 1 GiB"};
    std::vector<char> image(size);
    if (!std::ifstream{path, std::ios::binary}.read(image.data(), std::ssize(image))) {
        throw InputError{"cannot read the program; check its permissions"};
    }
    return image;
}

void require(bool holds, std::string_view otherwise) {
    if (!holds) throw InputError{fmt::format("{}; {}", otherwise, remedy)};
}

GElf_Ehdr checked_header(Elf* elf) {
    GElf_Ehdr header;
    require(gelf_getehdr(elf, &header) != nullptr, "not an ELF file");
    require(header.e_machine == EM_RISCV, "not a RISC-V program");
    require(header.e_ident[EI_CLASS] == ELFCLASS32, "a 64-bit program, and the core has 32 bits");
    require(header.e_ident[EI_DATA] == ELFDATA2LSB, "a big-endian program");
    require(header.e_type == ET_EXEC, "not a linked executable with fixed addresses");
    require((header.e_flags & EF_RISCV_RVC) == 0, "it has compressed instructions, which the core lacks");
    require((header.e_flags & EF_RISCV_FLOAT_ABI) == 0,
            "it needs floating-point registers, which the core lacks");
    require(header.e_entry % 4 == 0, fmt::format("its entry point {:#010x} is misaligned", header.e_entry));
    return header;
}

// Memories start as zeros, so the part of a segment that the file leaves out needs no loading.
std::vector<Segment> read_segments(Elf* elf, const GElf_Ehdr& header, const std::vector<char>& image) {
    std::vector<Segment> segments;
    std::uint64_t total = 0;
    for (int index = 0; index < header.e_phnum; ++index) {
        GElf_Phdr part;
        require(gelf_getphdr(elf, index, &part) != nullptr, "the file is cut short or damaged");
        if (part.p_type != PT_LOAD || part.p_filesz == 0) continue;
        total += part.p_filesz;
        require(part.p_offset + part.p_filesz <= image.size() && total <= limits::program_bytes,
                "the file is cut short or damaged");
        require((part.p_paddr + part.p_filesz - 1) >> 32U == 0, "a segment runs past the last address");
        const char* first = image.data() + part.p_offset;
        segments.push_back({static_cast<Word>(part.p_paddr), {first, first + part.p_filesz}});
    }
    require(!segments.empty(), "it has nothing to load");
    return segments;
}

std::optional<Word> find_symbol(Elf* elf, std::string_view wanted) {
    for (Elf_Scn* section = elf_nextscn(elf, nullptr); section != nullptr;
         section = elf_nextscn(elf, section)) {
        GElf_Shdr header;
        if (gelf_getshdr(section, &header) == nullptr || header.sh_type != SHT_SYMTAB) continue;
        Elf_Data* table = elf_getdata(section, nullptr);
        GElf_Sym symbol;
        for (int index = 0; gelf_getsym(table, index, &symbol) != nullptr; ++index) {
            const char* name = elf_strptr(elf, header.sh_link, symbol.st_name);
            if (name != nullptr && name == wanted) return static_cast<Word>(symbol.st_value);
        }
    }
    return std::nullopt;
}

}  // namespace

Program read_program(const std::string& path) {
    return at_place(path, [&] {
        std::vector<char> image = read_image(path);
        elf_version(EV_CURRENT);
        const std::unique_ptr<Elf, decltype(&elf_end)> elf{elf_memory(image.data(), image.size()), elf_end};
        const GElf_Ehdr header = checked_header(elf.get());
        return Program{path, static_cast<Word>(header.e_entry), read_segments(elf.get(), header, image),
                       find_symbol(elf.get(), "tohost")};
    });
}

}  // namespace weft::riscv
