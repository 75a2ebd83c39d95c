// libFuzzer's entry points, for the reader that WEFT_FUZZ names. tests/fuzz/run builds and runs it.

#include <fmt/format.h>

#include <cstdint>
#include <cstdlib>
#include <fstream>

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include "tests/support/readers.hpp"

namespace {

/// Without a name, it lists them all.
weft::test::FileReader chosen_reader() {
    const auto readers = weft::test::file_readers();
    if (const char* name = std::getenv("WEFT_FUZZ")) return weft::find_named(readers, name, "reader");
    for (const auto& reader : readers) fmt::print("{}\n", reader.name);
    std::exit(0);
}

const weft::test::FileReader& reader() {
    static const weft::test::FileReader chosen = chosen_reader();
    return chosen;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
    const std::string& sample = reader().sample;
    std::ofstream{"corpus/sample", std::ios::binary} << sample;
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    std::remove(reader().file.c_str());  // a file system waits for its disk before it truncates a file
    std::ofstream{reader().file, std::ios::binary}
        << std::string_view{reinterpret_cast<const char*>(bytes), size};
    try {
        reader().read(reader().file);
    } catch (const weft::InputError&) {  // the one right way to fail
    }
    return 0;
}
// NOLINTEND(readability-identifier-naming)

// SystemC's library refers to it.
extern "C" int sc_main(int /*argc*/, char** /*argv*/) {
    return 0;
}
