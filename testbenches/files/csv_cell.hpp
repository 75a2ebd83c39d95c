#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

namespace weft {

/// Text that a spreadsheet will not take for a formula.
inline std::string inert(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    const bool looks_active =
        first != std::string_view::npos &&
        (first != 0 || std::string_view{"=+-@"}.find(text[0]) != std::string_view::npos);
    return fmt::format("{}{}", looks_active ? "'" : "", text);
}

inline std::string csv_cell(std::string_view text) {
    std::string cell;
    for (const char letter : inert(text)) cell.append(letter == '"' ? 2 : 1, letter);
    return cell.find_first_of("\",;\t\r\n") == std::string::npos ? cell : fmt::format("\"{}\"", cell);
}

}  // namespace weft
