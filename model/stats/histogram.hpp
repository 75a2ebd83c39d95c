#pragma once

#include <cstdint>
#include <vector>

namespace weft {

/// The distribution of whole numbers in bounded memory. Percentiles are exact below 4096, and within one
/// part in 2048 above. The mean and the extremes are always exact.
class Histogram {
public:
    void add(std::uint64_t value) {
        const std::size_t bucket = value < exact_below ? value : coarse_bucket(value);
        if (bucket >= buckets_.size()) buckets_.resize(bucket + 1);
        ++buckets_[bucket];
        ++count_;
        sum_ += value;
        min_ = value < min_ ? value : min_;
        max_ = value > max_ ? value : max_;
    }

    [[nodiscard]] std::uint64_t count() const { return count_; }

    // These need at least one value.
    [[nodiscard]] double mean() const { return static_cast<double>(sum_) / static_cast<double>(count_); }
    [[nodiscard]] std::uint64_t min() const { return min_; }
    [[nodiscard]] std::uint64_t max() const { return max_; }

    /// The least value that at least `percent` of all values do not exceed.
    [[nodiscard]] std::uint64_t percentile(double percent) const;

    /// How many values do not exceed `value`, as exactly as percentiles are known.
    [[nodiscard]] std::uint64_t count_up_to(std::uint64_t value) const;

private:
    static constexpr std::uint64_t exact_below = 4096;

    static std::size_t coarse_bucket(std::uint64_t value);

    std::vector<std::uint64_t> buckets_;
    std::uint64_t count_ = 0;
    std::uint64_t sum_ = 0;
    std::uint64_t min_ = ~std::uint64_t{0};
    std::uint64_t max_ = 0;
};

}  // namespace weft
