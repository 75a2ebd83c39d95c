#include "platforms/cli/output_file.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

#include <weft/core/error.hpp>

namespace weft {

namespace fs = std::filesystem;

OutputFile::OutputFile(std::string path) : path_{std::move(path)} {
    std::error_code error;
    const bool exists = fs::exists(path_, error);
    if (exists && !fs::is_regular_file(path_, error))
        throw InputError{path_ + ": not a regular file; give a file's name"};
    if (exists && access(path_.c_str(), W_OK) != 0)
        throw InputError{path_ + ": cannot write: " + std::strerror(errno)};
    target_ = exists ? fs::canonical(path_).string() : path_;
    draft_ = target_ + ".partial" + std::to_string(getpid());
    write_draft("");
    fs::remove(draft_);
}

OutputFile::~OutputFile() {
    std::error_code absent;
    fs::remove(draft_, absent);
}

void OutputFile::write(const std::string& text) const {
    write_draft(text);
    fs::rename(draft_, target_);
}

void OutputFile::write_draft(const std::string& text) const {
    if (!(std::ofstream{draft_, std::ios::binary} << text << std::flush))
        throw InputError{path_ + ": cannot write: " + std::strerror(errno)};
}

}  // namespace weft
