#include <fmt/format.h>

#include <cctype>

#include <weft/core/error.hpp>

#include "testbenches/files/csv_table.hpp"
#include "testbenches/graph/readers.hpp"

namespace weft {
namespace {

class CsvReader {
public:
    void read(std::string_view line) {
        if (line.starts_with("# ") || line == "#") return;
        if (table_.take(line)) return read_row();
        if (table_.has_header() && table_.has("bandwidth") == table_.has("bytes"))
            throw InputError{"give either a bandwidth column, or for a task graph a bytes column"};
    }

    Application finish() {
        table_.require_header();
        if (table_.has("bytes")) application_.kind = Application::Kind::dependencies;
        return application_;
    }

private:
    [[nodiscard]] std::string cell(const std::string& name) const { return table_.cell(name); }

    /// A number with no unit has that of the header, or else `usual`.
    [[nodiscard]] double quantity(const std::string& name, Dimension dimension,
                                  const std::string& usual) const {
        return at_place(name, [&] {
            const std::string text = table_.number(name);
            const std::string& own = table_.unit(name);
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
        const bool is_flow = table_.has("bandwidth");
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
    CsvTable table_{{"source", "destination"}, {"bandwidth", "bytes", "time"}};
    std::map<unsigned, double> times_;
};

}  // namespace

Application read_csv_graph(const GraphText& text) {
    CsvReader reader;
    text.for_each_line([&](std::string_view line) { reader.read(line); });
    return at_place(text.path, [&] { return reader.finish(); });
}

}  // namespace weft
