#pragma once

#include "platforms/explore/study.hpp"

namespace weft {

/// Holds figures to a study's constraints, and keeps the Pareto front of the designs that pass.
class Judge {
public:
    using Figures = std::vector<double>;

    explicit Judge(const Study& study) : study_{study}, margin_{study.margin} {}

    /// The first constraint that the known figures break, or nothing.
    [[nodiscard]] std::string breach(const Figures& figures) const;

    /// Offers a design that has passed to the front.
    void admit(std::size_t design, const Figures& figures);

    /// A design on the front that is better than these figures, whatever the unknown ones turn out to be.
    [[nodiscard]] std::optional<std::size_t> better_than(const Figures& figures) const;

    /// In order of the objectives, from the best.
    [[nodiscard]] std::vector<std::size_t> front() const;

    /// The best that the cycle level could make of the fast level's reading.
    [[nodiscard]] Reading hope(Reading estimate) const;

    /// Keeps the margin at twice the most by which the cycle level has beaten an estimate, or more.
    void learn(const Reading& estimate, const Reading& confirmed);
    [[nodiscard]] double margin() const { return margin_; }

    /// Lower for the designs that are likely to be better than many others.
    [[nodiscard]] double rank(const Figures& figures) const;

private:
    using Costs = std::vector<double>;

    [[nodiscard]] Costs costs_of(const Figures& figures) const;

    const Study& study_;
    double margin_;
    std::vector<std::pair<Costs, std::size_t>> front_;  ///< Sorted.
};

}  // namespace weft
