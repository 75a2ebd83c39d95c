#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace weft {

/// Reads a table line by line, as people and spreadsheets save it: with titles above the header, columns in
/// any order, and commas, semicolons or tabs between the cells. Each member throws InputError.
class CsvTable {
public:
    /// The header is the first line with all the `required` names. Columns that are not named are passed
    /// over.
    CsvTable(std::vector<std::string> required, std::vector<std::string> optional);

    /// Returns whether the line is a row with any values, which then becomes the present row.
    bool take(std::string_view line);

    [[nodiscard]] bool has_header() const { return !columns_.empty(); }
    void require_header() const;

    [[nodiscard]] bool has(const std::string& column) const { return columns_.contains(column); }

    /// As in "bandwidth (GB/s)"; empty where the header gives none.
    [[nodiscard]] const std::string& unit(const std::string& column) const {
        return columns_.at(column).unit;
    }

    /// Empty where the row or the table has no such cell.
    [[nodiscard]] std::string cell(const std::string& column) const;

    /// A cell that begins with a number, with a point for any decimal comma.
    [[nodiscard]] std::string number(const std::string& column) const;

private:
    struct Column {
        std::size_t index;
        std::string unit;
    };

    void seek_header(std::string_view line, char separator);

    std::vector<std::string> required_;
    std::vector<std::string> known_;
    std::vector<std::string> missing_;  ///< From the title that came nearest to a header.
    unsigned titles_ = 0;
    std::map<std::string, Column> columns_;
    char separator_ = ',';
    std::size_t width_ = 0;
    std::vector<std::string> row_;
};

}  // namespace weft
