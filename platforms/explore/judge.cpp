#include "platforms/explore/judge.hpp"

#include <fmt/format.h>

#include <cmath>

namespace weft {
namespace {

bool dominates(const std::vector<double>& one, const std::vector<double>& other) {
    return one != other && std::ranges::equal(one, other, std::less_equal{});
}

}  // namespace

std::string Judge::breach(const Figures& figures) const {
    constexpr double rounding = 1e-12;
    for (const auto& [index, limit] : study_.constraints) {
        const Measure& measure = study_.measures[index];
        if (measure.cost(figures[index]) > measure.cost(limit) + rounding * limit) {
            return fmt::format("{} is {:.4g} {}, {} the {:.6g} allowed", measure.name, figures[index],
                               measure.unit, measure.more_is_better ? "below" : "above", limit);
        }
    }
    return {};
}

void Judge::admit(std::size_t design, const Figures& figures) {
    if (better_than(figures)) return;
    const std::pair entry{costs_of(figures), design};
    std::erase_if(front_, [&](const auto& each) { return dominates(entry.first, each.first); });
    front_.insert(std::ranges::lower_bound(front_, entry), entry);
}

std::optional<std::size_t> Judge::better_than(const Figures& figures) const {
    const Costs costs = costs_of(figures);
    const auto found =
        std::ranges::find_if(front_, [&](const auto& each) { return dominates(each.first, costs); });
    return found == front_.end() ? std::nullopt : std::optional{found->second};
}

std::vector<std::size_t> Judge::front() const {
    std::vector<std::size_t> designs;
    designs.reserve(front_.size());
    for (const auto& each : front_) designs.push_back(each.second);
    return designs;
}

Reading Judge::hope(Reading estimate) const {
    for (std::size_t i = 0; i < study_.measures.size(); ++i) {
        const Measure& measure = study_.measures[i];
        if (measure.is_screened)
            estimate.figures[i] *= measure.more_is_better ? 1 + margin_ : 1 / (1 + margin_);
    }
    estimate.attainment *= 1 + margin_;
    return estimate;
}

void Judge::learn(const Reading& estimate, const Reading& confirmed) {
    const auto widen = [&](double gain) {
        if (std::isfinite(gain)) margin_ = std::max(margin_, 2 * (gain - 1));
    };
    widen(confirmed.attainment / estimate.attainment);
    for (std::size_t i = 0; i < study_.measures.size(); ++i) {
        const double ratio = confirmed.figures[i] / estimate.figures[i];
        if (study_.measures[i].is_screened) widen(study_.measures[i].more_is_better ? ratio : 1 / ratio);
    }
}

double Judge::rank(const Figures& figures) const {
    // Logarithms give each objective the same weight, whatever its unit.
    double sum = 0;
    for (std::size_t i = 0; i < study_.objectives; ++i) {
        if (figures[i] > 0) sum += study_.measures[i].cost(std::log(figures[i]));
    }
    return sum;
}

Judge::Costs Judge::costs_of(const Figures& figures) const {
    Costs costs;
    for (std::size_t i = 0; i < study_.objectives; ++i)
        costs.push_back(std::isnan(figures[i]) ? -HUGE_VAL : study_.measures[i].cost(figures[i]));
    return costs;
}

}  // namespace weft
