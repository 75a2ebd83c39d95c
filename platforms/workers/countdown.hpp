#pragma once

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>
#include <string>

namespace weft {

/// Shows how much of a job is done, and the time that is left: on one line of a terminal, or now and then in
/// a log.
class Countdown {
public:
    explicit Countdown(std::string job) : job_{std::move(job)} {}
    Countdown(const Countdown&) = delete;
    Countdown& operator=(const Countdown&) = delete;

    ~Countdown() {
        if (on_terminal_) std::fputs("\r\x1b[K", stderr);
    }

    /// The steps that remain, as far as is known.
    void expect(std::size_t steps) { left_ = steps; }

    /// Counts a step that took no time, and so says nothing of the pace.
    void skip() {
        ++skipped_;
        step();
    }

    void step() {
        using namespace std::chrono_literals;
        ++done_;
        left_ -= left_ != 0 ? 1 : 0;
        const Clock::time_point now = Clock::now();
        if (now - shown_ < (on_terminal_ ? 100ms : 10s) || done_ == skipped_) return;
        shown_ = now;
        const auto seconds =
            std::chrono::ceil<std::chrono::seconds>((now - start_) * left_ / (done_ - skipped_));
        fmt::print(stderr, "{}{}: {} of {}, {}:{:02} left{}", on_terminal_ ? "\r" : "", job_, done_,
                   done_ + left_, seconds.count() / 60, seconds.count() % 60, on_terminal_ ? "\x1b[K" : "\n");
    }

private:
    using Clock = std::chrono::steady_clock;

    std::string job_;
    bool on_terminal_ = isatty(STDERR_FILENO) != 0;
    Clock::time_point start_ = Clock::now();
    Clock::time_point shown_ = start_;
    std::size_t done_ = 0;
    std::size_t skipped_ = 0;
    std::size_t left_ = 0;
};

}  // namespace weft
