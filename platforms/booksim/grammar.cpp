#include "platforms/booksim/grammar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <span>

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include "platforms/booksim/keys.hpp"

namespace weft::booksim {
namespace {

int nesting(char letter) {
    if (letter == '{' || letter == '(') return 1;
    return letter == '}' || letter == ')' ? -1 : 0;
}

bool is_word(char letter, std::string_view punctuation) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           punctuation.find(letter) != std::string_view::npos;
}

class Parser {
public:
    explicit Parser(std::string_view text) : rest_{text} {}

    /// Moves to the next statement, if there is one.
    bool more() {
        while (accept(';')) {
        }
        statement_line_ = line_;
        return !rest_.empty();
    }

    [[nodiscard]] unsigned statement_line() const { return statement_line_; }

    Statement statement(const std::string& place) {
        const std::string key = word("_");
        if (key.empty()) fail("a statement such as \"k = 8;\" or a comment that starts with //");
        if (!accept('=')) fail("\"=\" after " + key);
        const Key* const known = find_key(lower_case(key));
        const std::string text = known != nullptr && known->form == Form::path ? path() : value();
        if (text.empty()) fail("a value for " + key);
        if (!accept(';') && !rest_.empty()) fail(fmt::format("\";\" after {} = {}", key, text));
        return {lower_case(key), text, place};
    }

private:
    void skip_blanks() {
        while (!rest_.empty()) {
            if (rest_.starts_with("//") || rest_.starts_with('#')) {
                rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size()));
            } else if (std::isspace(static_cast<unsigned char>(rest_.front())) != 0) {
                if (rest_.front() == '\n') ++line_;
                rest_.remove_prefix(1);
            } else {
                return;
            }
        }
    }

    bool accept(char letter) {
        skip_blanks();
        if (!rest_.starts_with(letter)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    std::string word(std::string_view punctuation) {
        skip_blanks();
        std::string text;
        while (!rest_.empty() && is_word(rest_.front(), punctuation) && !rest_.starts_with("//")) {
            text += rest_.front();
            rest_.remove_prefix(1);
        }
        return text;
    }

    /// Up to the end of the statement or line, or a comment; or else what stands in quotes.
    std::string path() {
        skip_blanks();
        const std::string_view line = rest_.substr(0, rest_.find_first_of("\r\n"));
        if (const std::size_t quote = line.find('"', 1);
            line.starts_with('"') && quote != std::string_view::npos) {
            rest_.remove_prefix(quote + 1);
            return std::string{line.substr(1, quote - 1)};
        }
        const std::string_view text = line.substr(0, std::min(line.find(';'), line.find(" //")));
        rest_.remove_prefix(text.size());
        return trimmed(text);
    }

    /// Blanks may stand inside brackets, though not between two words.
    std::string value() {
        constexpr std::string_view brackets = "{}(),";
        std::string text;
        int depth = 0;
        do {
            const std::string piece = word("_-+/.{}(),");
            if (piece.empty()) break;
            if (!text.empty() && brackets.find(text.back()) == std::string_view::npos &&
                brackets.find(piece.front()) == std::string_view::npos) {
                throw InputError{fmt::format("expected \",\" between {} and {}", text, piece)};
            }
            for (const char letter : piece) depth += nesting(letter);
            text += piece;
        } while (depth > 0);
        if (depth != 0) throw InputError{fmt::format("the brackets of {} do not match", text)};
        return text;
    }

    [[noreturn]] void fail(const std::string& expected) const {
        constexpr std::size_t longest_excerpt = 30;
        std::string found{rest_.substr(0, std::min(rest_.find_first_of("\r\n"), longest_excerpt))};
        std::ranges::replace_if(
            found, [](unsigned char letter) { return std::isprint(letter) == 0; }, '?');
        throw InputError{fmt::format("expected {}, but found {}", expected,
                                     rest_.empty() ? "nothing" : '"' + found + '"')};
    }

    std::string_view rest_;
    unsigned line_ = 1;
    unsigned statement_line_ = 1;
};

template <class PlaceOfLine>
void append_statements(std::vector<Statement>& statements, std::string_view text, PlaceOfLine place_of_line) {
    for (Parser parser{text}; parser.more();) {
        const std::string place = place_of_line(parser.statement_line());
        statements.push_back(at_place(place, [&] { return parser.statement(place); }));
    }
}

void append_file(std::vector<Statement>& statements, const std::string& path) {
    const std::string text = plain_text(read_text_file(path), path);
    const std::size_t first = statements.size();
    append_statements(statements, text, [&](unsigned line) { return fmt::format("{}:{}", path, line); });
    for (Statement& statement : std::span{statements}.subspan(first))
        statement.folder = std::filesystem::path{path}.parent_path();
}

}  // namespace

std::vector<Statement> read_statements(const std::vector<std::string>& arguments) {
    for (std::size_t i = 1; i < arguments.size(); ++i) {
        if (arguments[i].starts_with('=') || arguments[i - 1].ends_with('=')) {
            throw InputError{fmt::format(
                "command line: \"{} {}\": leave out the blanks around =, as in injection_rate=0.02",
                arguments[i - 1], arguments[i])};
        }
    }
    std::vector<Statement> statements;
    for (const std::string& argument : arguments) {
        // No key holds a slash, so "runs/k=4/config" is a file.
        if (argument.find('=') < argument.find('/')) {
            append_statements(statements, argument, [](unsigned /*line*/) { return "command line"; });
        } else {
            append_file(statements, argument);
        }
    }
    return statements;
}

std::vector<std::string> items_of(std::string_view text) {
    if (!text.starts_with('{') || !text.ends_with('}')) return {std::string{text}};
    std::vector<std::string> items(1);
    int depth = 0;
    for (const char letter : text.substr(1, text.size() - 2)) {
        depth += nesting(letter);
        if (depth < 0) throw InputError{"a list of lists needs braces round the whole, as in {{1,2},{3,4}}"};
        if (letter == ',' && depth == 0) {
            items.emplace_back();
        } else {
            items.back() += letter;
        }
    }
    return items;
}

void limit_parameters(const Call& call, std::size_t most_parameters) {
    if (call.parameters.size() <= most_parameters) return;
    if (most_parameters == 0) throw InputError{call.name + " takes no parameters"};
    throw InputError{
        fmt::format("{} takes at most {} parameter{}, and a list within them needs braces of its own",
                    call.name, most_parameters, most_parameters == 1 ? "" : "s")};
}

Call call_of(std::string_view text) {
    const std::size_t open = text.find('(');
    if (open == std::string_view::npos || !text.ends_with(')')) return {lower_case(text), {}};
    Call call{lower_case(text.substr(0, open)), {}};
    const std::string_view inside = text.substr(open + 1, text.size() - open - 2);
    if (!inside.empty()) call.parameters = items_of(inside);
    return call;
}

}  // namespace weft::booksim
