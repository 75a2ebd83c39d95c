#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <weft/core/limits.hpp>

/// Reading what users type. Each function throws InputError for what it cannot read.
namespace weft {

/// Splits at any of the `separators` and trims the pieces.
std::vector<std::string> split(std::string_view text, std::string_view separators);

std::string trimmed(std::string_view text);
std::string lower_case(std::string_view text);

/// Reads "4096", "0x1000", "1e6" or "4.0".
std::uint64_t parse_integer(std::string_view text, std::uint64_t least, std::uint64_t most);

double parse_real(std::string_view text, double least, double most);

/// The one of `known` that `name` most resembles.
std::string nearest(std::string_view name, const std::vector<std::string>& known);

/// The index of `name` in `known`, in any letter case. `what` names the kind of thing for the error.
std::size_t index_of_name(std::string_view name, const std::vector<std::string>& known,
                          std::string_view what);

/// The entry with that name in a table whose entries have a member `name`.
template <class Table>
const auto& find_named(const Table& table, std::string_view name, std::string_view what) {
    std::vector<std::string> names;
    names.reserve(table.size());
    for (const auto& entry : table) names.emplace_back(entry.name);
    return table[index_of_name(name, names, what)];
}

/// The bytes of a file.
std::string read_text_file(const std::string& path, std::uint64_t most_bytes = limits::text_file_bytes);

/// The text of a UTF-8 file, however it was saved: with no byte-order mark, plain spaces, and lines that end
/// in LF alone. `path` is for the error.
std::string plain_text(std::string bytes, const std::string& path);

}  // namespace weft
