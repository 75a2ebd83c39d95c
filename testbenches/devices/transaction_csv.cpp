#include "testbenches/devices/transaction_csv.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include "testbenches/files/csv_cell.hpp"
#include "testbenches/files/csv_table.hpp"
#include "testbenches/trace/decompress.hpp"

namespace weft {
namespace {

/// Reads up to the next LF, CR or CRLF. Returns false at the end of the file.
bool read_line(std::streambuf& file, std::string& line) {
    line.clear();
    for (int letter = file.sbumpc(); letter != EOF; letter = file.sbumpc()) {
        if (letter == '\r' && file.sgetc() == '\n') file.sbumpc();
        if (letter == '\r' || letter == '\n') return true;
        if (line.size() == limits::trace_line_bytes)
            throw InputError{fmt::format("the line is longer than {} bytes", limits::trace_line_bytes)};
        line += static_cast<char>(letter);
    }
    return !line.empty();
}

/// A spreadsheet's errors, such as #DIV/0! and #N/A, begin as comments do.
bool is_comment(const std::string& line) {
    const std::size_t first = line.find_first_not_of(" \t\"");
    if (first == std::string::npos || line[first] != '#') return false;
    const std::string cell = line.substr(first, line.find_first_of(",;\t\"", first) - first);
    const bool is_shouted = cell.find_first_not_of("#/0ABCDEFGHIJKLMNOPQRSTUVWXYZ") == cell.size() - 1 &&
                            (cell.ends_with('!') || cell.ends_with('?'));
    return !is_shouted && cell != "#N/A";
}

TracedTransaction row_of(const CsvTable& table) {
    const auto number = [&](const std::string& column, auto parse) {
        return at_place(column, [&] {
            if (!table.unit(column).empty()) throw InputError{"takes no unit; leave it out of the header"};
            return parse(table.number(column));
        });
    };
    const auto integer = [&](const std::string& column, std::uint64_t least, std::uint64_t most) {
        return number(column, [&](const std::string& text) { return parse_integer(text, least, most); });
    };
    constexpr std::uint64_t any = ~std::uint64_t{0};
    TracedTransaction row;
    row.nanoseconds = number("time_ns", [](const std::string& text) { return parse_real(text, 0, 1e12); });
    row.writes = index_of_name(table.cell("command"), {"read", "write", "r", "w"}, "command") % 2 == 1;
    row.address = integer("address", 0, any);
    row.bytes = static_cast<unsigned>(integer("bytes", 1, 1U << 16U));
    if (table.cell("data").empty()) return row;
    if (row.bytes > TracedTransaction::most_data_bytes)
        throw InputError{"data: only a transaction of up to 8 bytes has any; leave it empty"};
    row.data = integer("data", 0, any >> (64 - 8 * row.bytes));
    return row;
}

}  // namespace

std::vector<TracedTransaction> read_transactions(const std::string& path, const std::string& device) {
    const auto file = open_decompressed(path);
    CsvTable table{{"time_ns", "command", "address", "bytes"}, {"device", "data"}};
    std::vector<TracedTransaction> rows;
    const std::string wanted = lower_case(inert(device));
    std::uint64_t number = 1;
    try {
        for (std::string line; read_line(*file, line); ++number) {
            if (number > limits::trace_lines)
                throw InputError{
                    fmt::format("past the limit of {} lines; divide the trace", limits::trace_lines)};
            if (line.empty()) continue;
            line = plain_text(line, "the trace");
            if (is_comment(line) || !table.take(line)) continue;
            const TracedTransaction row = row_of(table);
            if (device.empty() || lower_case(inert(table.cell("device"))) == wanted) rows.push_back(row);
        }
    } catch (const std::runtime_error& error) {
        throw InputError{fmt::format("{}:{}: {}", path, number, error.what())};
    }
    at_place(path, [&] { table.require_header(); });
    if (rows.empty())
        throw InputError{path + " has no transactions" + (device.empty() ? "" : " of device " + device)};
    std::ranges::stable_sort(rows, {}, &TracedTransaction::nanoseconds);
    return rows;
}

std::string transaction_line(const TracedTransaction& row, const std::string& device) {
    return fmt::format("{:.15g},{},{},{:#x},{},{}\n", row.nanoseconds, csv_cell(device),
                       row.writes ? "write" : "read", row.address, row.bytes,
                       row.data ? fmt::format("{:#x}", *row.data) : "");
}

}  // namespace weft
