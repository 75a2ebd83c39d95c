#pragma once

#include <functional>
#include <map>

#include "testbenches/graph/application.hpp"

/// What the readers of the three formats share. Each throws InputError.
namespace weft {

inline constexpr double most_amount = 1e15;

struct GraphText {
    std::string path;
    std::vector<std::string> lines;

    /// Calls `read` for each line that is not blank, and puts the line's place in front of its errors.
    void for_each_line(const std::function<void(const std::string&)>& read) const;
};

/// The words of a line, up to any #.
std::vector<std::string> uncommented_words(const std::string& line);

/// Gives tasks their numbers as their names turn up.
class TaskNames {
public:
    explicit TaskNames(Application& application) : application_{application} {}

    unsigned find_or_add(const std::string& name);
    [[nodiscard]] bool contains(const std::string& name) const { return numbers_.contains(lower_case(name)); }

private:
    Application& application_;
    std::map<std::string, unsigned> numbers_;  ///< By name in lower case.
};

Application read_csv_graph(const GraphText& text);
Application read_tgff(const GraphText& text, const GraphSpec& spec);

}  // namespace weft
