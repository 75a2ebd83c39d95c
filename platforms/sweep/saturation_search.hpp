#pragma once

#include <vector>

#include "platforms/workers/outcome.hpp"

namespace weft {

/// One run of a sweep.
struct Probe {
    /// Near saturation a network fluctuates slowly, so runs there must be longer. These are relative.
    enum Length : unsigned { until_precise = 0, brief = 1, medium = 3, full = 8 };

    double rate = 0;
    Length length = brief;
    Outcome outcome{};
};

/// Chooses the loads of a curve, in rounds. Each round depends only on the outcomes of those before it.
class SaturationSearch {
public:
    /// Latency at saturation, over that at zero load.
    static constexpr double factor = 3;

    /// It starts from a `guess` at the saturation load, and offers at most `top`. Any `rates` replace its
    /// own.
    SaturationSearch(double guess, double top, std::vector<double> rates);

    /// Empty at the end. Record each one's outcome before the next call.
    std::vector<Probe> next_round();
    void record(Probe probe);

    /// About how many runs will follow the present round.
    [[nodiscard]] std::size_t likely_later_runs() const;

    [[nodiscard]] const Outcome& zero_load() const { return lightest_.outcome; }
    [[nodiscard]] const std::vector<Probe>& points() const { return points_; }

    /// Empty unless the points show it.
    [[nodiscard]] std::optional<double> saturation() const;

    /// The two loads between which it lies, if there are any on both sides.
    [[nodiscard]] std::optional<std::pair<double, double>> saturation_range() const;

private:
    enum class Stage { zero_load, rough, fine, done };

    /// The lowest point that is past saturation, and the one below it.
    struct Bracket {
        const Probe* low = nullptr;
        const Probe* high = nullptr;
    };

    [[nodiscard]] Bracket bracket(Probe::Length least) const;
    [[nodiscard]] double crossing(const Bracket& bracket) const;
    [[nodiscard]] std::vector<Probe> probes(const std::vector<double>& rates, Probe::Length length) const;

    [[nodiscard]] std::vector<Probe> find_zero_load() const;
    [[nodiscard]] std::vector<Probe> close_in_roughly() const;
    [[nodiscard]] std::vector<Probe> close_in_finely() const;
    [[nodiscard]] std::vector<Probe> fill_curve();

    double guess_;
    double top_;
    std::vector<double> rates_;
    Stage stage_ = Stage::zero_load;
    Probe lightest_;
    std::vector<Probe> points_;  ///< In order of rate.
};

}  // namespace weft
