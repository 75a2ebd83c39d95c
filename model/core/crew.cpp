#include <weft/core/crew.hpp>

#include <fmt/format.h>

#include <utility>

#include <weft/core/error.hpp>

namespace weft {
namespace {

void wait_for(const std::atomic<std::uint32_t>& counter, std::uint32_t wanted) {
    constexpr unsigned polls = 2000;
    for (unsigned poll = 0; poll < polls && counter != wanted; ++poll) std::this_thread::yield();
    for (std::uint32_t seen = counter; seen != wanted; seen = counter) counter.wait(seen);
}

}  // namespace

Crew::Crew(unsigned parts, std::function<void(unsigned)> job) : job_{std::move(job)}, failures_(parts) {
    try {
        for (unsigned part = 1; part < parts; ++part) threads_.emplace_back([this, part] { serve(part); });
    } catch (const std::system_error& error) {
        dismiss();
        throw InputError{fmt::format("cannot start {} threads ({}); ask for fewer", parts, error.what())};
    }
}

Crew::~Crew() {
    dismiss();
}

void Crew::run() {
    unfinished_ = static_cast<std::uint32_t>(threads_.size());
    ++round_;
    round_.notify_all();
    attempt(0);
    wait_for(unfinished_, 0);
    for (std::exception_ptr& failure : failures_) {
        if (failure) std::rethrow_exception(std::exchange(failure, nullptr));
    }
}

void Crew::serve(unsigned part) {
    for (std::uint32_t round = 1;; ++round) {
        wait_for(round_, round);
        if (dismissed_) return;
        attempt(part);
        if (--unfinished_ == 0) unfinished_.notify_one();
    }
}

void Crew::attempt(unsigned part) {
    try {
        job_(part);
    } catch (...) {
        failures_[part] = std::current_exception();
    }
}

void Crew::dismiss() {
    dismissed_ = true;
    ++round_;
    round_.notify_all();
    for (std::thread& thread : threads_) thread.join();
}

}  // namespace weft
