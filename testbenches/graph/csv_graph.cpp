#include <fmt/format.h>

#include <cctype>

#include <weft/core/error.hpp>

#include "testbenches/graph/readers.hpp"

namespace weft {
namespace {

/// The cells of a row, trimmed. Within quotes a separator is text, and two quotes are one.
std::optional<std::vector<std::string>> cells_of(const std::string& line, char separator) {
    std::vector<std::string> cells(1);
    bool quoted = false;
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (line[i] == '"' && quoted && line[i + 1] == '"') {
            cells.back() += line[++i];
        } else if (line[i] == '"') {
            quoted = !quoted;
        } else if (line[i] == separator && !quoted) {
            cells.emplace_back();
        } else {
            cells.back() += line[i];
        }
    }
    for (std::string& cell : cells) cell = trimmed(cell);
    return quoted ? std::nullopt : std::optional{cells};
}

class CsvReader {
public:
    void read(const std::string& line) {
        if (columns_.empty()) return seek_header(line);
        if (line.starts_with("# ") || line == "#") return;
        const auto cells = cells_of(line, separator_);
        if (!cells) throw InputError{"a quote is not closed; keep each row on one line"};
        row_ = *cells;
        while (!row_.empty() && row_.back().empty()) row_.pop_back();
        if (row_.size() > width_)
            throw InputError{fmt::format(
                "the row has {} cells, and the header {}; write numbers with no comma", row_.size(), width_)};
        if (!row_.empty()) read_row();
    }

    Application finish(const std::string& path) {
        if (!columns_.empty()) return application_;
        throw InputError{path + ": found no header; begin with the line source,destination,bandwidth"};
    }

private:
    struct Column {
        std::size_t index;
        std::string unit;  ///< As in "bandwidth (GB/s)".
    };

    /// Lines above the header are titles.
    void seek_header(const std::string& line) {
        for (const char separator : {',', ';', '\t'}) {
            const auto cells = cells_of(line, separator).value_or(std::vector<std::string>{});
            std::multimap<std::string, Column> columns;
            for (const std::string& cell : cells) {
                const auto parts = split(cell, "()[]");
                columns.insert({lower_case(parts[0]), {columns.size(), parts.size() > 1 ? parts[1] : ""}});
            }
            if (!columns.contains("source") || !columns.contains("destination")) continue;
            for (const char* name : {"source", "destination", "bandwidth", "bytes", "time"}) {
                if (columns.count(name) > 1)
                    throw InputError{fmt::format("two columns are named {}; remove one", name)};
            }
            if (columns.contains("bandwidth") == columns.contains("bytes"))
                throw InputError{"give either a bandwidth column, or for a task graph a bytes column"};
            if (columns.contains("bytes")) application_.kind = Application::Kind::dependencies;
            columns_ = {columns.begin(), columns.end()};
            separator_ = separator;
            width_ = cells.size();
            return;
        }
    }

    [[nodiscard]] std::string cell(const std::string& name) const {
        const auto column = columns_.find(name);
        return column != columns_.end() && column->second.index < row_.size() ? row_[column->second.index]
                                                                              : "";
    }

    /// Where semicolons part the cells, a point may group thousands.
    void refuse_ambiguous_point(const std::string& text) const {
        const auto parts = split(text.substr(0, text.find_first_not_of("0123456789.")), ".");
        if (separator_ != ';' || parts.size() != 2 || parts[0].size() > 3 || parts[0] == "0" ||
            parts[1].size() != 3)
            return;
        throw InputError{
            fmt::format("\"{0}\" is ambiguous; write {1}{2}, or {1}.{2}0", text, parts[0], parts[1])};
    }

    /// A number with no unit has that of the header, or else `usual`.
    [[nodiscard]] double quantity(const std::string& name, Dimension dimension,
                                  const std::string& usual) const {
        return at_place(name, [&] {
            const std::string text = cell(name);
            refuse_ambiguous_point(text);
            const std::string& own = columns_.at(name).unit;
            const std::string& unit = own.empty() ? usual : own;
            const bool is_bare =
                !unit.empty() && (text.empty() || std::isalpha(static_cast<unsigned char>(text.back())) == 0);
            const double value =
                is_bare ? parse_real(text, 0, most_amount) * parse_quantity("1 " + unit, dimension)
                        : parse_quantity(text, dimension);
            if (value < 0 || value > most_amount * Application::megabyte)
                throw InputError{fmt::format("\"{}\" is negative or too large", text)};
            return value;
        });
    }

    void read_row() {
        const unsigned source = names_.find_or_add(cell("source"));
        const bool is_flow = application_.kind == Application::Kind::communication;
        if (!is_flow && !cell("time").empty()) {
            const double seconds = quantity("time", Dimension::time, "");
            if (times_.try_emplace(source, seconds).first->second != seconds)
                throw InputError{
                    fmt::format("task \"{}\" already has another time; give it one", cell("source"))};
            application_.tasks[source].seconds = seconds;
            if (cell("destination").empty() && cell("bytes").empty()) return;
        }
        if (cell("destination").empty())
            throw InputError{"the row has no destination; give one, or remove the row"};
        const unsigned destination = names_.find_or_add(cell("destination"));
        application_.edges.push_back(
            {source, destination,
             is_flow ? quantity("bandwidth", Dimension::bandwidth, "MB/s") / Application::megabyte
                     : quantity("bytes", Dimension::size, "B")});
    }

    Application application_;
    TaskNames names_{application_};
    std::map<std::string, Column> columns_;
    std::map<unsigned, double> times_;
    char separator_ = ',';
    std::size_t width_ = 0;
    std::vector<std::string> row_;
};

}  // namespace

Application read_csv_graph(const GraphText& text) {
    CsvReader reader;
    text.for_each_line([&](const std::string& line) { reader.read(line); });
    return reader.finish(text.path);
}

}  // namespace weft
