#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace weft::test {

/// A new empty folder that goes away with this object.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    std::string operator/(const std::string& name) const { return path_ / name; }
    /// Writes a file and returns its path.
    [[nodiscard]] std::string write(const std::string& name, const std::string& bytes) const;

private:
    std::filesystem::path path_;
};

std::string read_file(const std::string& path);

/// The path of a file in the checkout, and of one in the build folder.
std::string source_path(const std::string& relative);
std::string binary_path(const std::string& relative);

/// The path of outside data in ../shared. Where it is absent, reports the test as skipped.
std::optional<std::string> shared_path(const std::string& relative);

}  // namespace weft::test
