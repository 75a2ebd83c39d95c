#pragma once

#include <fmt/format.h>

#include <optional>
#include <string>

#include "testbenches/files/csv_cell.hpp"

namespace weft {

/// A table for spreadsheets, written cell by cell.
class Csv {
public:
    Csv& text(std::string_view text) { return add(csv_cell(text)); }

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
