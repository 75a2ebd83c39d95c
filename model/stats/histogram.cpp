#include <weft/stats/histogram.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace weft {

// Each doubling beyond the exact range has half as many buckets as that range.
std::size_t Histogram::coarse_bucket(std::uint64_t value) {
    const std::uint64_t shift = std::bit_width(value / exact_below);
    return shift * (exact_below / 2) + (value >> shift);
}

std::uint64_t Histogram::percentile(double percent) const {
    const auto rank = static_cast<std::uint64_t>(std::ceil(percent * static_cast<double>(count_) / 100));
    std::size_t bucket = 0;
    for (std::uint64_t seen = buckets_[0]; seen < rank; seen += buckets_[bucket]) ++bucket;
    const std::uint64_t shift = bucket < exact_below ? 0 : bucket / (exact_below / 2) - 1;
    const std::uint64_t top = ((bucket - shift * (exact_below / 2) + 1) << shift) - 1;
    return std::clamp(top, min_, max_);
}

std::uint64_t Histogram::count_up_to(std::uint64_t value) const {
    const auto buckets = static_cast<std::ptrdiff_t>(std::min(coarse_bucket(value) + 1, buckets_.size()));
    return std::accumulate(buckets_.begin(), buckets_.begin() + buckets, std::uint64_t{0});
}

}  // namespace weft
