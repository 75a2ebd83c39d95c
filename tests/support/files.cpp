#include "tests/support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <sstream>

namespace weft::test {

ScratchFolder::ScratchFolder() {
    std::string pattern = std::filesystem::temp_directory_path() / "weft-test-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error{"cannot create " + pattern};
    path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::string ScratchFolder::write(const std::string& name, const std::string& bytes) const {
    std::ofstream{path_ / name, std::ios::binary} << bytes;
    return path_ / name;
}

std::string read_file(const std::string& path) {
    std::ostringstream bytes;
    bytes << std::ifstream{path, std::ios::binary}.rdbuf();
    return bytes.str();
}

std::string source_path(const std::string& relative) {
    return WEFT_SOURCE_DIR "/" + relative;
}

std::string binary_path(const std::string& relative) {
    return WEFT_BINARY_DIR "/" + relative;
}

std::optional<std::string> shared_path(const std::string& relative) {
    std::string path = source_path("../shared/" + relative);
    if (std::filesystem::exists(path)) return path;
    std::cout << "SKIPPED: ../shared/" << relative << " is absent\n";
    return std::nullopt;
}

}  // namespace weft::test
