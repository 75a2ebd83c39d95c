#pragma once

#include <functional>
#include <string>
#include <vector>

namespace weft::test {

/// One of the product's readers of files, for the tests and the fuzzer that hold for them all.
struct FileReader {
    std::string name;
    std::string file;  ///< A name with the ending that the reader expects.
    std::string sample;
    /// Reads a file, and returns some of what it says. It may throw InputError, and nothing else.
    std::function<std::string(const std::string& path)> read;
    bool is_text = true;
};

std::vector<FileReader> file_readers();

}  // namespace weft::test
