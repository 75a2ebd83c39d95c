#pragma once

#include <utility>
#include <vector>

#include <weft/routing/routing.hpp>

namespace weft {

/// Goes through all outcomes of a sequence of rolls, as an odometer does.
class AllOutcomes final : public Dice {
public:
    using Rolls = std::vector<std::pair<std::uint32_t, std::uint32_t>>;  ///< Each a face and its die's sides.

    explicit AllOutcomes(Rolls& rolls) : rolls_{rolls} {}

    std::uint32_t roll(std::uint32_t sides) override {
        if (next_ == rolls_.size()) rolls_.emplace_back(0, sides);
        count_ *= sides;
        return rolls_[next_++].first;
    }

    [[nodiscard]] double probability() const { return 1 / count_; }

    bool advance() {
        while (!rolls_.empty() && ++rolls_.back().first >= rolls_.back().second) rolls_.pop_back();
        next_ = 0;
        count_ = 1;
        return !rolls_.empty();
    }

private:
    Rolls& rolls_;
    std::size_t next_ = 0;
    double count_ = 1;
};

}  // namespace weft
