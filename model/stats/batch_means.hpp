#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include <weft/core/types.hpp>

namespace weft {

/// Judges the mean of a time series whose neighbouring values are correlated, from the means of 16 to 32
/// batches of equal duration. The batches grow with the series.
class BatchMeans {
public:
    /// `time` counts from the start of the series. Values may come in any order.
    void add(Cycle time, std::uint64_t value) {
        while (time >> shift_ >= batches_.size()) merge_pairs();
        Batch& batch = batches_[time >> shift_];
        ++batch.count;
        batch.sum += value;
    }

    /// Half the width of the mean's 95% confidence interval, or nothing where there are too few values.
    [[nodiscard]] std::optional<double> half_width() const;

    /// Whether the two halves of the series differ by more than noise explains, and by more than the
    /// fraction `tolerance` of the mean.
    [[nodiscard]] bool drifts(double tolerance) const;

private:
    struct Batch {
        std::uint64_t count = 0;
        std::uint64_t sum = 0;
    };

    struct Residuals {
        double mean = 0;
        std::vector<double> by_batch;  ///< Each batch's distance from the mean, weighted by its size.
    };

    void merge_pairs();
    [[nodiscard]] std::optional<Residuals> residuals() const;

    std::array<Batch, 32> batches_{};
    unsigned shift_ = 0;
};

}  // namespace weft
