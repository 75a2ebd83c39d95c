#pragma once

#include <cstdint>
#include <vector>

namespace weft {

/// When a memory's banks and data bus can serve an access. Times are in SystemC's resolution.
class MemoryTiming {
public:
    using Time = std::uint64_t;

    /// An SRAM is one bank whose rows take no time to open.
    struct Spec {
        double time_per_byte = 0;  ///< On the data bus; 0 for no limit.
        Time activate = 0;
        Time precharge = 0;
        unsigned banks = 1;
        unsigned row_bits = 63;
    };

    explicit MemoryTiming(const Spec& spec) : spec_{spec}, banks_(spec.banks) {}

    /// When the row of an access that has waited since `arrival` can be open.
    [[nodiscard]] Time row_ready(std::uint64_t address, Time arrival) const;

    /// Serves an access on a bus that is free `now`, and returns when its data has crossed. The bank may have
    /// been opening its row since the arrival, while the bus served others.
    Time book(std::uint64_t address, unsigned bytes, Time arrival, Time now);

    [[nodiscard]] std::uint64_t accesses() const { return accesses_; }
    [[nodiscard]] std::uint64_t row_hits() const { return row_hits_; }
    [[nodiscard]] double bus_time() const { return bus_time_; }

private:
    static constexpr std::uint64_t closed = ~std::uint64_t{0};

    struct Bank {
        std::uint64_t row = closed;
        Time free = 0;
    };

    [[nodiscard]] std::uint64_t row_of(std::uint64_t address) const { return address >> spec_.row_bits; }

    Spec spec_;
    std::vector<Bank> banks_;
    std::uint64_t accesses_ = 0;
    std::uint64_t row_hits_ = 0;
    double bus_time_ = 0;
};

}  // namespace weft
