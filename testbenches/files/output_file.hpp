#pragma once

#include <fstream>
#include <string>
#include <string_view>
#include <vector>

#include "testbenches/files/draft.hpp"

namespace weft {

/// A file that appears whole or not at all. Make it before the work, so that a bad path wastes none. Text
/// goes to a draft beside it, and any earlier file stays as it was until commit(). Each member throws
/// InputError.
class OutputFile {
public:
    explicit OutputFile(std::string path);

    /// Adds to the draft, for a file that is written as the work goes on.
    void append(std::string_view text);

    /// Puts the draft in the file's place.
    void commit();

    void write(std::string_view text) {
        append(text);
        commit();
    }

    [[nodiscard]] const std::string& path() const { return path_; }

private:
    void check() const;

    std::string path_;
    std::string target_;  ///< Where any symbolic link leads.
    Draft draft_;
    std::ofstream stream_;
};

/// Throws InputError if one of `outputs` is the same file as one of `inputs`. Empty names are passed over.
void refuse_overwriting(const std::vector<std::string>& inputs, const std::vector<std::string>& outputs);

}  // namespace weft
