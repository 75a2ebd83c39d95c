#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include <weft/core/random.hpp>

namespace weft {

template <class Value>
struct Weighted {
    Value value{};
    double weight = 1;

    bool operator==(const Weighted&) const = default;
};

template <class Value>
double total_weight(const std::vector<Weighted<Value>>& entries) {
    double total = 0;
    for (const auto& entry : entries) total += entry.weight;
    return total;
}

/// Draws values in proportion to their weights, whose sum is positive.
template <class Value>
class WeightedChoice {
public:
    explicit WeightedChoice(std::vector<Weighted<Value>> entries) : entries_{std::move(entries)} {
        std::erase_if(entries_, [](const auto& entry) { return entry.weight == 0; });
        const double total = total_weight(entries_);
        double bound = 0;
        for (auto& entry : entries_) {
            entry.weight /= total;
            bounds_.push_back(bound += entry.weight);
        }
        bounds_.pop_back();
    }

    const Value& operator()(Random& random) const {
        if (bounds_.empty()) return entries_.front().value;
        return entries_[std::upper_bound(bounds_.begin(), bounds_.end(), random.unit()) - bounds_.begin()]
            .value;
    }

    /// The values with their probabilities.
    [[nodiscard]] const std::vector<Weighted<Value>>& entries() const { return entries_; }

private:
    std::vector<Weighted<Value>> entries_;
    std::vector<double> bounds_;  ///< Cumulative probabilities, without the last.
};

}  // namespace weft
