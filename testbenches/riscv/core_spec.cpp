#include "testbenches/riscv/core_spec.hpp"

#include <fmt/format.h>

#include <bit>

#include <weft/core/error.hpp>

#include "testbenches/coherence/message.hpp"
#include "testbenches/riscv/device_types.hpp"

namespace weft::riscv {
namespace {

constexpr std::uint64_t least_cache = 4 * coherence::line_bytes;
constexpr std::uint64_t most_cache = 4U << 20U;

Field cache_size(std::uint64_t& bytes) {
    Field field = field::size(bytes, 0);
    field.takes = "0, or a power of two from 256 B to 4 MiB";
    field.assign = [&bytes, assign = field.assign, takes = field.takes](const std::string& text) {
        assign(text);
        if (bytes == 0 || (std::has_single_bit(bytes) && bytes >= least_cache && bytes <= most_cache)) return;
        throw InputError{fmt::format("\"{}\" is no size for a cache; use {}", text, takes)};
    };
    return field;
}

}  // namespace

Settings CoreSpec::settings() {
    return {
        {"program", "", field::path(program, "an ELF file"), "What it runs, from the file's entry point."},
        {"endless", "", field::flag(endless),
         "Its program is not meant to finish, so the end of the duration is no failure."},
        {"instruction_cache", "", cache_size(instruction_cache),
         "Its direct-mapped instruction cache. With 0, each instruction crosses the network."},
        {"data_cache", "", cache_size(data_cache),
         "Its coherent data cache. With 0, each load and store crosses the network."},
        {"ways", "", field::integer(ways, 1, 64), "The data cache's associativity, a power of two."},
        {"coherence", "",
         field::choice(coherence, {{"auto", Coherence::automatic},
                                   {"directory", Coherence::directory},
                                   {"snooping", Coherence::snooping}}),
         "How the data caches stay coherent. With `auto` they snoop on a bus, and use a directory "
         "elsewhere."},
        {"quantum", "", field::integer(quantum, 1, 1'000'000, "cycles"),
         "How far it may run ahead on cache hits. By default 16 with cycle timing and 4096 with fast "
         "timing."},
    };
}

Outline CoreSpec::outline() const {
    if (program.empty()) throw InputError{"a riscv core needs a program, such as program: hello.elf"};
    if (!std::has_single_bit(ways) || (data_cache != 0 && ways > data_cache / coherence::line_bytes)) {
        throw InputError{
            fmt::format("ways is {}; use a power of two, at most one for each 64 B of data_cache", ways)};
    }
    return {.lifetime = endless ? Lifetime::endless : Lifetime::program,
            .virtual_networks = data_cache != 0 ? coherence::message_classes : 0};
}

DeviceType core_type() {
    return device_type<CoreSpec>("riscv", "An RV32IMA processor with machine mode and private caches.");
}

}  // namespace weft::riscv
