#pragma once

#include <fmt/format.h>

#include <optional>
#include <string>

namespace weft {

/// A table for spreadsheets, written cell by cell.
class Csv {
public:
    /// A spreadsheet will not take it for a formula.
    Csv& text(std::string_view text) {
        const std::size_t first = text.find_first_not_of(" \t\r\n");
        const bool looks_active =
            first != std::string_view::npos &&
            (first != 0 || std::string_view{"=+-@"}.find(text[0]) != std::string_view::npos);
        std::string cell = looks_active ? "'" : "";
        for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
        return add(cell.find_first_of("\",;\t\r\n") == std::string::npos ? cell
                                                                         : fmt::format("\"{}\"", cell));
    }

    Csv& number(std::optional<double> number) { return add(number ? fmt::to_string(*number) : ""); }

    void end_row() { table_.back() = '\n'; }
    [[nodiscard]] const std::string& table() const { return table_; }

private:
    Csv& add(const std::string& cell) {
        table_ += cell;
        table_ += ',';
        return *this;
    }

    std::string table_;
};

}  // namespace weft
