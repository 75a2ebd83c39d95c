#include <fmt/format.h>

#include <set>

#include <weft/core/error.hpp>

#include "testbenches/graph/readers.hpp"

namespace weft {
namespace {

using Words = std::vector<std::string>;
using Table = std::map<std::uint64_t, double>;  ///< By type.

std::uint64_t number_of(const std::string& word) {
    return parse_integer(word, 0, 1'000'000'000);
}

/// The word that follows a keyword.
const std::string& after(const Words& words, std::string_view keyword) {
    for (std::size_t i = 2; i + 1 < words.size(); i += 2) {
        if (lower_case(words[i]) == lower_case(keyword)) return words[i + 1];
    }
    throw InputError{fmt::format("this {} has no {}; add it", words[0], keyword)};
}

/// Follows the blocks, "@LABEL number { ... }".
class Block {
public:
    /// Returns whether the line is one of a block's own.
    bool holds(const Words& words) {
        if (words.empty()) return is_open_;
        if (words[0].starts_with('@')) {
            if (is_open_) throw InputError{fmt::format("{} has not ended; add its }}", label)};
            label = lower_case(words[0]);
            number = words.size() > 1 ? split(words[1], "{")[0] : "";
        }
        if (words.back().ends_with('{') || words[0] == "}") {
            is_open_ = words[0] != "}";
            return false;
        }
        if (!is_open_ && !words[0].starts_with('@'))
            throw InputError{"this line is outside any @ block; remove it, or add #"};
        return is_open_;
    }

    [[nodiscard]] bool is_open() const { return is_open_; }

    std::string label;
    std::string number;

private:
    bool is_open_ = false;
};

/// The tables of execution times and of quantities, which name their columns only in comments.
class Tables {
public:
    explicit Tables(const GraphSpec& spec) : spec_{spec} {}

    void read(std::string_view line) {
        const Words words = words_of(line, "#");
        if (!block_.holds(words)) {
            time_column_.reset();
        } else if (words.empty()) {
            read_heading(line);
        } else if (std::ranges::count(words, "TYPE") != 0) {
            if (lower_case(words[0]) == "task" || lower_case(words[0]) == "arc") return;
            throw InputError{fmt::format("expected TASK or ARC, and found \"{}\"", words[0])};
        } else if (block_.label == "@commun_quant") {
            if (words.size() < 2) throw InputError{"expected a type and its quantity"};
            bits_[number_of(words[0])] = parse_real(words[1], 0, most_amount);
        } else if (time_column_) {
            if (words.size() <= std::max(*time_column_, valid_column_.value_or(0)))
                throw InputError{"the row is shorter than its heading"};
            if (valid_column_ && words[*valid_column_] == "0") return;
            times_.try_emplace(number_of(words[0]), parse_real(words[*time_column_], 0, most_amount));
        }
    }

    void finish(const std::string& path) const {
        if (block_.is_open())
            throw InputError{fmt::format("{}: {} has not ended; add its }}", path, block_.label)};
        if (!chosen_.empty() || (!spec_.processor && spec_.time_unit == 0)) {
            if (spec_.arc_bytes == 0 || bits_.empty()) return;
            throw InputError{path + ": it gives its own quantities; leave out --arc-bytes, or use --scale"};
        }
        throw InputError{path +
                         ": it has no such table of execution times; leave out --processor and --time-unit"};
    }

    [[nodiscard]] double seconds(std::uint64_t type) const {
        if (chosen_.empty()) return 0;
        if (!times_.contains(type))
            throw InputError{fmt::format("{} has no time for type {}; add one, or choose another --processor",
                                         chosen_, type)};
        return times_.at(type) * (spec_.time_unit != 0 ? spec_.time_unit : 1);
    }

    [[nodiscard]] double bytes(std::uint64_t type) const {
        if (bits_.empty())
            return static_cast<double>(spec_.arc_bytes != 0 ? spec_.arc_bytes : GraphSpec::default_arc_bytes);
        if (!bits_.contains(type))
            throw InputError{fmt::format("@COMMUN_QUANT has no type {}; add it", type)};
        return bits_.at(type) / 8;
    }

private:
    void read_heading(std::string_view line) {
        const Words names = words_of(lower_case(line.substr(line.find('#') + 1)), "#");
        const bool is_wanted =
            chosen_.empty() && (!spec_.processor || std::to_string(*spec_.processor) == block_.number);
        if (!is_wanted || names.empty() || names[0] != "type") return;
        valid_column_.reset();
        for (std::size_t column = 1; column < names.size(); ++column) {
            const std::string& name = names[column];
            if (name == "valid") valid_column_ = column;
            if (name == "execution_time" || name == "exec_time" || name == "task_time") time_column_ = column;
        }
        if (time_column_) chosen_ = block_.label + " " + block_.number;
    }

    const GraphSpec& spec_;
    Block block_;
    std::string chosen_;
    std::optional<std::size_t> time_column_;  ///< While the chosen table is being read.
    std::optional<std::size_t> valid_column_;
    Table times_;
    Table bits_;
};

/// Calls `read` with each line of a block that starts with `keyword`, and with the block's number.
void for_each_statement(const GraphText& text, std::string_view keyword,
                        const std::function<void(const Words&, const std::string&)>& read) {
    Block block;
    text.for_each_line([&](std::string_view line) {
        const Words words = words_of(line, "#");
        if (block.holds(words) && !words.empty() && lower_case(words[0]) == keyword)
            read(words, block.number);
    });
}

}  // namespace

Application read_tgff(const GraphText& text, const GraphSpec& spec) {
    Tables tables{spec};
    text.for_each_line([&](std::string_view line) { tables.read(line); });
    tables.finish(text.path);

    // Several graphs may use the same names, so each then puts its number in front.
    std::set<std::string> graphs;
    for_each_statement(text, "task", [&](const Words&, const std::string& graph) { graphs.insert(graph); });
    const auto full_name = [&](const std::string& graph, const std::string& task) {
        return graphs.size() > 1 ? graph + "." + task : task;
    };
    Application application{Application::Kind::dependencies, {}, {}};
    TaskNames names{application};
    for_each_statement(text, "task", [&](const Words& words, const std::string& graph) {
        const double seconds = tables.seconds(number_of(after(words, "TYPE")));
        if (names.contains(full_name(graph, words[1])))
            throw InputError{fmt::format("task \"{}\" is given twice; remove one", words[1])};
        const unsigned task = names.find_or_add(full_name(graph, words[1]));
        application.tasks[task].seconds = seconds;
    });
    for_each_statement(text, "arc", [&](const Words& words, const std::string& graph) {
        const auto end = [&](std::string_view keyword) {
            const std::string name = full_name(graph, after(words, keyword));
            if (!names.contains(name))
                throw InputError{fmt::format("there is no task \"{}\"; add a TASK line", name)};
            return names.find_or_add(name);
        };
        application.edges.push_back({end("FROM"), end("TO"), tables.bytes(number_of(after(words, "TYPE")))});
    });
    return application;
}

}  // namespace weft
