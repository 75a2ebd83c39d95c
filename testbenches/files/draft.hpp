#pragma once

#include <sys/types.h>

#include <atomic>
#include <string>

namespace weft {

/// The name of a temporary file, which is removed with this object or by remove_all(). For one thread only.
class Draft {
public:
    explicit Draft(std::string path);
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft();

    [[nodiscard]] const std::string& path() const { return path_; }

    /// Whether an earlier draft has the same name.
    [[nodiscard]] bool has_twin() const;

    /// Removes the files of this process's drafts. A signal handler may call it.
    static void remove_all();

private:
    void remove() const;

    std::string path_;
    pid_t owner_;  ///< A forked child leaves its parent's drafts alone.
    std::atomic<Draft*> earlier_;
};

}  // namespace weft
