#pragma once

#include <string>

namespace weft {

/// A file that appears whole or not at all. Make it before the work, so that a bad path wastes none.
class OutputFile {
public:
    /// Throws InputError if `path` cannot be written.
    explicit OutputFile(std::string path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    /// Throws InputError, and then leaves any earlier file as it was.
    void write(const std::string& text) const;

private:
    void write_draft(const std::string& text) const;

    std::string path_;
    std::string target_;  ///< Where any symbolic link leads.
    std::string draft_;
};

}  // namespace weft
