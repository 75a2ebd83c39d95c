#include "testbenches/files/csv_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

namespace weft {
namespace {

using Cells = std::vector<std::string>;

/// The cells of a row, trimmed. Within quotes a separator is text, and two quotes are one.
std::optional<Cells> cells_of(std::string_view line, char separator) {
    Cells cells(1);
    bool quoted = false;
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (quoted && line.substr(i).starts_with("\"\"")) {
            cells.back() += line[++i];
        } else if (line[i] == '"') {
            quoted = !quoted;
        } else if (line[i] == separator && !quoted) {
            cells.emplace_back();
        } else {
            cells.back() += line[i];
        }
    }
    if (quoted) return std::nullopt;
    for (std::string& cell : cells) cell = trimmed(cell);
    return cells;
}

}  // namespace

CsvTable::CsvTable(Cells required, Cells optional)
    : required_{std::move(required)}, known_{std::move(optional)}, missing_{required_} {
    known_.insert(known_.end(), required_.begin(), required_.end());
}

bool CsvTable::take(std::string_view line) {
    if (!has_header()) {
        constexpr unsigned most_titles = 1000;
        for (const char separator : {',', ';', '\t'}) {
            if (!has_header()) seek_header(line, separator);
        }
        if (++titles_ > most_titles) require_header();
        return false;
    }
    auto cells = cells_of(line, separator_);
    if (!cells) throw InputError{"a quote is not closed; keep each row on one line"};
    row_ = std::move(*cells);
    while (!row_.empty() && row_.back().empty()) row_.pop_back();
    if (row_.size() <= width_) return !row_.empty();
    throw InputError{fmt::format("the row has {} cells, and the header {}; write numbers with no comma",
                                 row_.size(), width_)};
}

void CsvTable::seek_header(std::string_view line, char separator) {
    const Cells cells = cells_of(line, separator).value_or(Cells{});
    std::multimap<std::string, Column> columns;
    for (std::size_t index = 0; index < cells.size(); ++index) {
        const Cells parts = split(cells[index], "()[]");
        std::string name = lower_case(parts[0]);
        std::ranges::replace(name, ' ', '_');
        if (std::ranges::count(known_, name) != 0)
            columns.insert({name, {index, parts.size() > 1 ? parts[1] : ""}});
    }
    Cells missing = required_;
    std::erase_if(missing, [&](const std::string& name) { return columns.contains(name); });
    if (missing.size() < missing_.size()) missing_ = missing;
    if (!missing.empty()) return;
    for (const auto& [name, column] : columns) {
        if (!columns_.emplace(name, column).second)
            throw InputError{fmt::format("two columns are named {}; remove one", name)};
    }
    separator_ = separator;
    width_ = cells.size();
}

void CsvTable::require_header() const {
    if (has_header()) return;
    throw InputError{fmt::format("found no header with the column {}; begin with a line that names {}",
                                 missing_.front(), fmt::join(required_, ", "))};
}

std::string CsvTable::cell(const std::string& column) const {
    const auto found = columns_.find(column);
    return found != columns_.end() && found->second.index < row_.size() ? row_[found->second.index] : "";
}

// Where semicolons part the cells, a comma is the decimal sign. But either sign may also group thousands.
std::string CsvTable::number(const std::string& column) const {
    std::string text = cell(column);
    if (separator_ != ';') return text;
    const Cells parts = split(text.substr(0, text.find_first_not_of("0123456789.,")), ".,");
    if (parts.size() != 2) return text;
    if (parts[0].size() <= 3 && parts[0] != "0" && parts[1].size() == 3) {
        throw InputError{
            fmt::format("\"{0}\" is ambiguous; write {1}{2}, or {1}.{2}0", text, parts[0], parts[1])};
    }
    text[parts[0].size()] = '.';
    return text;
}

}  // namespace weft
