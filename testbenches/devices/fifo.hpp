#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

namespace weft {

inline constexpr double forever = std::numeric_limits<double>::infinity();

/// The FIFO between a real-time device and its bus master. Its need is the bytes that the bus owes it: a
/// reader's free space, or a writer's level. The device raises the need at a steady rate, and responses
/// lower it. A need beyond the capacity is an underrun of a reader, or an overrun of a writer.
class Fifo {
public:
    Fifo() = default;
    Fifo(double bytes_per_second, double capacity, double need, double now)
        : rate_{bytes_per_second}, capacity_{capacity}, need_{need}, time_{now} {}

    void advance_to(double now) {
        if (now <= time_) return;
        need_ += rate_ * (now - time_);
        time_ = now;
        if (need_ <= capacity_ + rounding) return;
        underruns_ += starved_ ? 0 : 1;
        starved_ = true;
        need_ = capacity_;
    }

    void request(unsigned bytes) { in_flight_ += bytes; }

    void respond(unsigned bytes) {
        in_flight_ -= bytes;
        need_ -= bytes;
        starved_ = false;
    }

    [[nodiscard]] bool allows(unsigned bytes) const { return need_ + rounding >= in_flight_ + bytes; }

    /// When allows() will hold if no response comes first.
    [[nodiscard]] double time_to_allow(unsigned bytes) const {
        return in_flight_ + bytes > capacity_ ? forever : time_ + (in_flight_ + bytes - need_) / rate_;
    }

    [[nodiscard]] bool needs_nothing() const { return need_ <= rounding; }
    [[nodiscard]] bool needs_all() const { return need_ + rounding >= capacity_; }

    /// Each unbroken spell counts once.
    [[nodiscard]] std::uint64_t underruns() const { return underruns_; }

private:
    static constexpr double rounding = 1e-4;

    double rate_ = 0;
    double capacity_ = forever;
    double need_ = forever;
    double time_ = 0;
    double in_flight_ = 0;
    bool starved_ = false;
    std::uint64_t underruns_ = 0;
};

}  // namespace weft
