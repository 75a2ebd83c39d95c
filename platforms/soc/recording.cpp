#include "platforms/soc/recording.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

namespace weft {

Recording::Recording(std::string path)
    : path_{std::move(path)}, draft_{path_ + "." + std::to_string(getpid())} {
    if (!lower_case(path_).ends_with(".csv"))
        throw InputError{"record: give a name that ends in .csv, not " + path_};
    file_.open(draft_);
    check();
    file_ << transaction_header;
}

Recording::~Recording() {
    std::error_code ignored;
    std::filesystem::remove(draft_, ignored);
}

void Recording::finish() {
    file_.close();
    if (file_ && std::rename(draft_.c_str(), path_.c_str()) != 0) file_.setstate(std::ios::failbit);
    check();
}

void Recording::check() const {
    if (!file_) throw InputError{path_ + ": cannot write: " + std::strerror(errno)};
}

}  // namespace weft
