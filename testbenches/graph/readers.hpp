#pragma once

#include <functional>
#include <map>

#include <weft/core/lines.hpp>

#include "testbenches/graph/application.hpp"

/// What the readers of the three formats share. Each throws InputError.
namespace weft {

inline constexpr double most_amount = 1e15;

struct GraphText {
    std::string path;
    std::string text;

    void for_each_line(const std::function<void(std::string_view)>& read) const {
        weft::for_each_line(text, path, read);
    }
};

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
