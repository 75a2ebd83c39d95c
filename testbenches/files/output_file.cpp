#include "testbenches/files/output_file.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>

#include <weft/core/error.hpp>

namespace weft {
namespace {

namespace fs = std::filesystem;

InputError cannot_write(const std::string& path, std::string_view reason) {
    return InputError{fmt::format("{}: cannot write: {}", path, reason)};
}

std::string writable_target(const std::string& path) {
    std::error_code error;
    const bool exists = fs::exists(path, error);
    if (!fs::path{path}.has_filename() || (exists && !fs::is_regular_file(path, error)))
        throw InputError{path + ": not a regular file; give a file's name"};
    if (exists && access(path.c_str(), W_OK) != 0) throw cannot_write(path, std::strerror(errno));
    const fs::path target = fs::weakly_canonical(fs::absolute(path), error);
    if (error) throw cannot_write(path, error.message());
    return target;
}

}  // namespace

OutputFile::OutputFile(std::string path)
    : path_{std::move(path)},
      target_{writable_target(path_)},
      draft_{fmt::format("{}.partial{}", target_, getpid())} {
    if (draft_.has_twin()) throw InputError{path_ + " is named twice; give each output a file of its own"};
    // The trial draft goes again, so that even a process that is killed outright seldom leaves one.
    append({});
    stream_.close();
    std::remove(draft_.path().c_str());
}

void OutputFile::append(std::string_view text) {
    if (!stream_.is_open()) stream_.open(draft_.path(), std::ios::binary);
    stream_ << text;
    check();
}

void OutputFile::commit() {
    append({});
    stream_.close();
    check();
    std::error_code error;
    if (const fs::file_status earlier = fs::status(target_, error); !error)
        fs::permissions(draft_.path(), earlier.permissions(), error);
    fs::rename(draft_.path(), target_, error);
    if (error) throw cannot_write(path_, error.message());
}

void OutputFile::check() const {
    if (!stream_) throw cannot_write(path_, std::strerror(errno));
}

void refuse_overwriting(const std::vector<std::string>& inputs, const std::vector<std::string>& outputs) {
    for (const std::string& output : outputs) {
        std::error_code absent;
        if (std::ranges::any_of(inputs, [&](auto& input) { return fs::equivalent(input, output, absent); }))
            throw InputError{output + " is named twice, as an input too; give the output a file of its own"};
    }
}

}  // namespace weft
