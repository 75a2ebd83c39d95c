#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include <weft/core/types.hpp>

namespace weft {

/// The least, mean and greatest of some samples. Without any, none is a number.
class Spread {
public:
    void add(double value) {
        least_ = count_ == 0 ? value : std::min(least_, value);
        most_ = count_ == 0 ? value : std::max(most_, value);
        sum_ += value;
        ++count_;
    }

    [[nodiscard]] double least() const { return least_; }
    [[nodiscard]] double most() const { return most_; }
    [[nodiscard]] double mean() const { return count_ == 0 ? none : sum_ / count_; }
    [[nodiscard]] double sum() const { return sum_; }
    [[nodiscard]] double count() const { return count_; }

private:
    static constexpr double none = std::numeric_limits<double>::quiet_NaN();

    double least_ = none;
    double most_ = none;
    double sum_ = 0;
    double count_ = 0;
};

/// Times are in cycles. Rates are per cycle, and spread over the nodes.
struct ClassFigures {
    Spread packet_latency;
    Spread network_latency;
    Spread flit_latency;
    Spread fragmentation;  ///< The cycles between a packet's flits in which none of them arrived.
    Spread injected_packets;
    Spread accepted_packets;
    Spread injected_flits;
    Spread accepted_flits;
    Spread routers;
};

/// What a run by periods finds beyond the usual result.
struct PeriodReport {
    bool abandoned = false;                          ///< The latency passed its limit.
    Cycle last_cycles = 0;                           ///< The length of the last repeat.
    std::vector<std::vector<ClassFigures>> repeats;  ///< By repeat, then by class.
    std::vector<Spread> batch_cycles;                ///< By repeat.
};

}  // namespace weft
