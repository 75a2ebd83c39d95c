#include <random>

#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/readers.hpp"

#include <weft/core/text.hpp>

namespace weft::test {
namespace {

std::string replaced(std::string text, const std::string& old, const std::string& with) {
    for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += with.size())
        text.replace(at, old.size(), with);
    return text;
}

std::string read_as(const std::string& name, const std::string& text) {
    const ScratchFolder folder;
    const auto readers = file_readers();
    const FileReader& reader = find_named(readers, name, "reader");
    return reader.read(folder.write(reader.file, text));
}

std::string refusal_of(const std::string& name, const std::string& text) {
    return refusal([&] { read_as(name, text); });
}

TEST_CASE("every reader of text gives the same result however the file was saved") {
    for (const FileReader& reader : file_readers()) {
        if (!reader.is_text) continue;
        const std::string& clean = reader.sample;
        const std::string expected = read_as(reader.name, clean);
        CHECK_FALSE(expected.empty());
        for (const std::string& saved : {"\xEF\xBB\xBF" + clean, replaced(clean, "\n", "\r\n"),
                                         replaced(clean, "\n", "\r"), replaced(clean, "\n", "\r\r\n"),
                                         replaced(clean, "\n", " \t\n\n"), replaced(clean, " ", "\xC2\xA0"),
                                         replaced(clean, "  ", "\t"), clean.substr(0, clean.size() - 1)}) {
            CAPTURE(reader.name, saved);
            CHECK(read_as(reader.name, saved) == expected);
        }
    }
}

TEST_CASE("every reader takes a damaged file or refuses it as input") {
    const ScratchFolder folder;
    const std::vector<std::string> pieces{"",  "0", "-1", "1e99", "nan", "4294967296", "{",   "}",
                                          "[", ",", "\"", "\n",   "#",   "*r",         "\xFF"};
    std::mt19937 random{1};
    for (const FileReader& reader : file_readers()) {
        unsigned refusals = 0;
        for (unsigned round = 0; round < 100; ++round) {
            std::string text = reader.sample;
            const std::size_t place = random() % text.size();
            const std::size_t length = random() % 4;
            text.replace(place, length, pieces[random() % pieces.size()]);
            CAPTURE(reader.name, text);
            std::filesystem::remove(folder / reader.file);  // truncating would wait for the disk
            CHECK_NOTHROW(refusals +=
                          refusal([&] { reader.read(folder.write(reader.file, text)); }).empty() ? 0 : 1);
        }
        CHECK(refusals > 0);
    }
}

TEST_CASE("a trace of transactions may come from a spreadsheet") {
    CHECK(read_as("transactions", "sep=;\nMy trace\nTime ns;Command;Address;Bytes\n1,5;W;64;4\n#2;r;0;4\n") ==
          "1.5,,write,0x40,4,\n\n");
    const std::string header = "time_ns;command;address;bytes\n";
    CHECK_THAT(refusal_of("transactions", header + "#DIV/0!;r;0;4\n"), mentions("trace.csv:2: time_ns"));
    CHECK_THAT(refusal_of("transactions", header + "1.024;r;0;4\n"), mentions("ambiguous"));
    CHECK_THAT(refusal_of("transactions", "time_ns,command,address (hex),bytes\n1,r,10,4"),
               mentions("address: takes no unit"));
}

TEST_CASE("YAML may use aliases and UTF-16, but not a mix of tabs and spaces") {
    const std::string plain = "network: {vcs: 2, buffer: 2}";
    CHECK(read_as("platform", "network: {vcs: &n 2, buffer: *n}") == read_as("platform", plain));
    std::string wide = "\xFF\xFE";
    for (const char letter : plain) wide += {letter, '\0'};
    CHECK(read_as("platform", wide) == read_as("platform", plain));
    CHECK_THAT(refusal_of("platform", "network:\n\tvcs: 2\n  buffer: 2\n"), mentions("spaces, not tabs"));
    CHECK_THAT(refusal_of("platform", "network: &n {router: *n}"), mentions("within its own anchor"));
}

}  // namespace
}  // namespace weft::test
