#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace weft {

/// A digest of some bytes, fit to be a file's name.
std::string digest_of(std::string_view bytes);

/// The results of runs, in a folder with a file for each. Members throw InputError.
class Store {
public:
    /// Everything that decides a result.
    struct Key {
        std::string digest;
        std::vector<std::string> files;
    };

    explicit Store(const std::string& folder);

    /// Covers the text and the contents of the files.
    Key key_of(const std::string& text, std::vector<std::string> files);

    [[nodiscard]] std::optional<std::string> find(const Key& key) const;

    /// Refuses a result if one of its files has changed since it was first read.
    void put(const Key& key, const std::string& result) const;

private:
    struct Version {
        std::filesystem::file_time_type time;
        std::string digest;
    };

    const Version& version_of(const std::string& file);
    [[nodiscard]] std::string path_of(const std::string& digest) const;

    std::filesystem::path folder_;
    std::map<std::string, Version> versions_;
};

/// Makes a folder and those above it. Throws InputError unless files can be written there.
void prepare_folder(const std::filesystem::path& folder);

}  // namespace weft
