#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <functional>
#include <thread>
#include <vector>

namespace weft {

/// Threads that do their parts of one short job together, again and again. Between rounds they poll for a
/// while, as waking a sleeping thread can take longer than a round.
class Crew {
public:
    /// `job` takes the number of a part. The thread that calls run() does part 0.
    Crew(unsigned parts, std::function<void(unsigned)> job);
    Crew(const Crew&) = delete;
    Crew& operator=(const Crew&) = delete;
    ~Crew();

    /// Returns when all parts are done. Of those that threw, it throws what the first did.
    void run();

private:
    void serve(unsigned part);
    void attempt(unsigned part);
    void dismiss();

    std::function<void(unsigned)> job_;
    std::vector<std::exception_ptr> failures_;  ///< By part.
    bool dismissed_ = false;
    std::atomic<std::uint32_t> round_{0};
    std::atomic<std::uint32_t> unfinished_{0};
    std::vector<std::thread> threads_;
};

}  // namespace weft
