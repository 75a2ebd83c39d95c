#pragma once

#include <string>
#include <string_view>
#include <vector>

/// The syntax of BookSim's configuration. Each function throws InputError for what it cannot read.
namespace weft::booksim {

struct Statement {
    std::string key;  ///< In lower case.
    std::string value;
    std::string place;     ///< Such as "mesh.cfg:3".
    std::string folder{};  ///< Of its file.
};

/// The statements of files and `key=value` overrides, from left to right.
std::vector<Statement> read_statements(const std::vector<std::string>& arguments);

/// The items of a list such as "{1,{2,3}}". Any other text is a list of one.
std::vector<std::string> items_of(std::string_view text);

/// A value such as "islip", "islip(2)" or "on_off({0.1,0.2})".
struct Call {
    std::string name;  ///< In lower case.
    std::vector<std::string> parameters;
};

/// A misplaced brace moves a list's items into parameters, so more than `most_parameters` are refused.
void limit_parameters(const Call& call, std::size_t most_parameters);

Call call_of(std::string_view text);

}  // namespace weft::booksim
