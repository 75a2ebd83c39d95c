#include <weft/core/lines.hpp>

#include <fmt/format.h>

#include <algorithm>

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

namespace weft {

std::string read_table_file(const std::string& path) {
    std::string text = plain_text(read_text_file(path, limits::table_file_bytes), path);
    if (static_cast<std::uint64_t>(std::ranges::count(text, '\n')) <= limits::table_lines) return text;
    throw InputError{fmt::format("{}: longer than the limit of {} lines", path, limits::table_lines)};
}

void for_each_line(std::string_view text, const std::string& path,
                   const std::function<void(std::string_view)>& read) {
    std::size_t number = 1;
    try {  // not at_place, which would format the place for every line
        for (; !text.empty(); ++number) {
            const std::string_view line = text.substr(0, text.find('\n'));
            text.remove_prefix(std::min(line.size() + 1, text.size()));
            if (line.find_first_not_of(" \t") != std::string_view::npos) read(line);
        }
    } catch (const InputError& error) {
        throw InputError{fmt::format("{}:{}: {}", path, number, error.what())};
    }
}

std::vector<std::string> words_of(std::string_view line, std::string_view comment_signs,
                                  std::string_view separators) {
    line = line.substr(0, line.find_first_of(comment_signs));
    std::vector<std::string> words;
    for (std::size_t start = 0;
         (start = line.find_first_not_of(separators, start)) != std::string_view::npos;)
        start += words.emplace_back(line.substr(start, line.find_first_of(separators, start) - start)).size();
    return words;
}

}  // namespace weft
