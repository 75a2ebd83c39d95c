#include "testbenches/devices/transaction_csv.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/tokenizer.hpp>
#include <ios>
#include <utility>

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include "testbenches/trace/decompress.hpp"

namespace weft {
namespace {

using Cells = std::vector<std::string>;

Cells cells_of(const std::string& line, const std::string& separator) {
    Cells cells;
    const boost::escaped_list_separator<char> syntax{"", separator, "\""};
    for (const std::string& cell : boost::tokenizer{line, syntax}) cells.push_back(trimmed(cell));
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    return cells;
}

/// Reads up to the next LF, CR or CRLF. Returns false at the end of the file.
bool read_line(std::streambuf& file, std::string& line) {
    constexpr std::size_t longest = 4096;
    line.clear();
    for (int letter = file.sbumpc(); letter != EOF; letter = file.sbumpc()) {
        if (letter == '\r' && file.sgetc() == '\n') file.sbumpc();
        if (letter == '\r' || letter == '\n') return true;
        if (line.size() == longest)
            throw InputError{fmt::format("the line is longer than {} bytes", longest)};
        line += static_cast<char>(letter);
    }
    return !line.empty();
}

/// Finds each column by its name in the header, and passes over any others.
class Columns {
public:
    enum Name { time, command, address, bytes, device, data };

    explicit Columns(const Cells& header) : count_{header.size()} {
        const Cells names{"time_ns", "command", "address", "bytes", "device", "data"};
        for (std::size_t i = 0; i < header.size(); ++i) {
            const auto known = std::ranges::find(names, lower_case(header[i]));
            if (known != names.end() && std::exchange(places_[known - names.begin()], i)) {
                throw InputError{"the column " + header[i] + " is given twice; remove one"};
            }
        }
        for (const Name name : {time, command, address, bytes}) {
            if (!places_[name]) throw InputError{"the header lacks the column " + names[name]};
        }
    }

    [[nodiscard]] std::string cell(const Cells& cells, Name name) const {
        return places_[name] && *places_[name] < cells.size() ? cells[*places_[name]] : "";
    }

    [[nodiscard]] TracedTransaction row(const Cells& cells) const {
        if (cells.size() > count_)
            throw InputError{fmt::format("{} values, but the header has {} columns", cells.size(), count_)};
        constexpr std::uint64_t any = ~std::uint64_t{0};
        TracedTransaction row;
        row.nanoseconds = at_place("time_ns", [&] { return parse_real(cell(cells, time), 0, 1e12); });
        row.writes = index_of_name(cell(cells, command), {"read", "write", "r", "w"}, "command") % 2 == 1;
        row.address = at_place("address", [&] { return parse_integer(cell(cells, address), 0, any); });
        row.bytes = static_cast<unsigned>(
            at_place("bytes", [&] { return parse_integer(cell(cells, bytes), 1, 1U << 16U); }));
        if (cell(cells, data).empty()) return row;
        if (row.bytes > TracedTransaction::most_data_bytes)
            throw InputError{"data: only a transaction of up to 8 bytes has any; leave it empty"};
        row.data = at_place("data",
                            [&] { return parse_integer(cell(cells, data), 0, any >> (64 - 8 * row.bytes)); });
        return row;
    }

private:
    std::size_t count_;
    std::array<std::optional<std::size_t>, data + 1> places_;
};

}  // namespace

std::vector<TracedTransaction> read_transactions(const std::string& path, const std::string& device) {
    const auto file = open_decompressed(path);
    std::optional<Columns> columns;
    std::string separator;
    std::vector<TracedTransaction> rows;
    const auto take = [&](const std::string& line) {
        if (!columns) separator = (line + ",").substr((line + ",").find_first_of(",;\t"), 1);
        const Cells cells = cells_of(line, separator);
        if (cells.empty() || cells.front().starts_with('#')) return;
        if (!columns) return static_cast<void>(columns.emplace(cells));
        const TracedTransaction row = columns->row(cells);
        if (device.empty() || lower_case(columns->cell(cells, Columns::device)) == lower_case(device))
            rows.push_back(row);
    };
    std::uint64_t number = 1;
    try {
        for (std::string line; read_line(*file, line); ++number)
            take(number == 1 ? plain_text(line, "the trace") : line);
    } catch (const std::runtime_error& error) {
        throw InputError{fmt::format("{}:{}: {}", path, number, error.what())};
    }
    if (rows.empty())
        throw InputError{path + " has no transactions" + (device.empty() ? "" : " of device " + device)};
    std::ranges::stable_sort(rows, {}, &TracedTransaction::nanoseconds);
    return rows;
}

std::string transaction_line(const TracedTransaction& row, const std::string& device) {
    return fmt::format("{:.15g},{},{},{:#x},{},{}\n", row.nanoseconds, device, row.writes ? "write" : "read",
                       row.address, row.bytes, row.data ? fmt::format("{:#x}", *row.data) : "");
}

}  // namespace weft
