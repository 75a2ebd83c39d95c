#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <vector>

namespace weft {

/// A child process, which is told to stop when this object goes or its parent dies.
class Process {
public:
    struct Ending {
        int status = 0;
        int signal = 0;  ///< Where one ended it.
        std::string out;
        std::string err;
    };

    /// The first word is the program's path, and no shell reads any. Throws InputError.
    Process(const std::vector<std::string>& words, const std::string& input);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// Waits until one of them has closed its output, and returns its index.
    static std::size_t wait_for_any(const std::vector<Process*>& processes);

    /// For one that wait_for_any() has named.
    Ending finish();

private:
    using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

    static File own(std::FILE* file);

    File out_{nullptr, nullptr};
    File err_;
    std::string printed_;
    int id_ = 0;
};

}  // namespace weft
