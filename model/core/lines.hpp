#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

/// Files that are read line by line. Each function throws InputError.
namespace weft {

/// The plain text of a table of routes or traffic, which may be larger than other files.
std::string read_table_file(const std::string& path);

/// Calls `read` for each line of plain text that is not blank, and puts "PATH:LINE" in front of its errors.
void for_each_line(std::string_view text, const std::string& path,
                   const std::function<void(std::string_view)>& read);

/// The words of a line, up to any of the `comment_signs`.
std::vector<std::string> words_of(std::string_view line, std::string_view comment_signs,
                                  std::string_view separators = " \t");

}  // namespace weft
