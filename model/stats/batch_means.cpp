#include <weft/stats/batch_means.hpp>

#include <boost/math/distributions/students_t.hpp>
#include <cmath>

namespace weft {
namespace {

double student_95(std::size_t batches) {
    // Plain doubles spare every run the start-up cost of Boost's long double tables.
    using Policy = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
    return quantile(boost::math::students_t_distribution<double, Policy>{static_cast<double>(batches - 1)},
                    0.975);
}

}  // namespace

void BatchMeans::merge_pairs() {
    decltype(batches_) merged{};
    for (std::size_t i = 0; i < batches_.size(); ++i) {
        merged[i / 2].count += batches_[i].count;
        merged[i / 2].sum += batches_[i].sum;
    }
    batches_ = merged;
    ++shift_;
}

std::optional<BatchMeans::Residuals> BatchMeans::residuals() const {
    constexpr std::size_t fewest_batches = 8;
    std::vector<Batch> used;
    double count = 0;
    double sum = 0;
    for (const Batch& batch : batches_) {
        if (batch.count == 0) continue;
        used.push_back(batch);
        count += static_cast<double>(batch.count);
        sum += static_cast<double>(batch.sum);
    }
    if (used.size() < fewest_batches) return std::nullopt;

    Residuals result{sum / count, {}};
    for (const Batch& batch : used) {
        const double excess = static_cast<double>(batch.sum) - result.mean * static_cast<double>(batch.count);
        result.by_batch.push_back(excess * static_cast<double>(used.size()) / count);
    }
    return result;
}

std::optional<double> BatchMeans::half_width() const {
    const auto found = residuals();
    if (!found) return std::nullopt;
    const auto batches = static_cast<double>(found->by_batch.size());
    double squares = 0;
    for (const double residual : found->by_batch) squares += residual * residual;
    return student_95(found->by_batch.size()) * std::sqrt(squares / (batches - 1) / batches);
}

bool BatchMeans::drifts(double tolerance) const {
    const auto found = residuals();
    if (!found) return false;
    const auto& series = found->by_batch;
    const std::size_t half = series.size() / 2;
    double difference = 0;
    for (std::size_t i = 0; i < half; ++i) difference += series[series.size() - 1 - i] - series[i];
    difference = std::abs(difference) / static_cast<double>(half);

    // Steps between neighbours measure the noise without the drift itself.
    double steps = 0;
    for (std::size_t i = 1; i < series.size(); ++i) steps += std::pow(series[i] - series[i - 1], 2);
    const double variance = steps / static_cast<double>(2 * (series.size() - 1));
    constexpr double deviations = 4;
    return difference > deviations * std::sqrt(2 * variance / static_cast<double>(half)) &&
           difference > tolerance * found->mean;
}

}  // namespace weft
