#pragma once

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>

#include "testbenches/measurement/progress.hpp"

namespace weft {

/// Shows a run's progress on one line of the terminal, and wipes it at the end. Elsewhere it is silent.
class ProgressLine {
public:
    ProgressLine() = default;
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;

    ~ProgressLine() {
        if (on_terminal_) std::fputs("\r\x1b[K", stderr);
    }

    void show(const Progress& progress) {
        if (!on_terminal_ || Clock::now() < next_) return;
        next_ = Clock::now() + std::chrono::milliseconds{100};
        fmt::print(stderr, "\r{}: cycle {}, {} packets delivered\x1b[K", progress.phase, progress.cycle,
                   progress.delivered);
    }

private:
    using Clock = std::chrono::steady_clock;

    bool on_terminal_ = isatty(STDERR_FILENO) != 0;
    Clock::time_point next_;
};

}  // namespace weft
