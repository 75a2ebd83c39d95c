#include "platforms/workers/store.hpp"

#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/uuid_io.hpp>
#include <fstream>
#include <sstream>

#include <weft/core/error.hpp>

#include "testbenches/files/output_file.hpp"

namespace weft {
namespace {

namespace fs = std::filesystem;

std::string digest_of_file(const std::string& path) {
    std::ifstream file{path, std::ios::binary};
    std::string digest;
    std::vector<char> block(1U << 20U);
    while (file.read(block.data(), std::ssize(block)).gcount() > 0)
        digest = digest_of(digest.append(block.data(), file.gcount()));
    return digest;
}

fs::file_time_type time_of(const std::string& path) {
    std::error_code absent;
    return fs::last_write_time(path, absent);
}

}  // namespace

std::string digest_of(std::string_view bytes) {
    return to_string(boost::uuids::name_generator_sha1{boost::uuids::ns::url()}(bytes.data(), bytes.size()));
}

void prepare_folder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) throw InputError{folder.string() + ": cannot make this folder: " + error.message()};
    const OutputFile trial{folder / "trial"};
}

Store::Store(const std::string& folder) : folder_{folder} {
    prepare_folder(folder_);
}

Store::Key Store::key_of(const std::string& text, std::vector<std::string> files) {
    std::string all = text;
    for (const std::string& file : files) all += '\0' + version_of(file).digest;
    return {digest_of(all), std::move(files)};
}

std::optional<std::string> Store::find(const Key& key) const {
    std::ostringstream text;
    if (text << std::ifstream{path_of(key.digest), std::ios::binary}.rdbuf()) return text.str();
    return {};
}

void Store::put(const Key& key, const std::string& result) const {
    for (const std::string& file : key.files) {
        if (time_of(file) != versions_.at(file).time)
            throw InputError{file + " changed during the runs; give the command again"};
    }
    OutputFile{path_of(key.digest)}.write(result);
}

const Store::Version& Store::version_of(const std::string& file) {
    const auto [entry, is_new] = versions_.try_emplace(file);
    if (is_new) entry->second = {time_of(file), digest_of_file(file)};
    return entry->second;
}

std::string Store::path_of(const std::string& digest) const {
    return folder_ / (digest + ".json");
}

}  // namespace weft
