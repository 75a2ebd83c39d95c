#include "platforms/sweep/saturation_search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "testbenches/traffic/traffic_spec.hpp"

namespace weft {
namespace {

/// So that a user can type it.
double rounded(double rate) {
    return std::stod(fmt::format("{:.4g}", rate));
}

std::vector<double> thirds(double low, double high) {
    return {low + (high - low) / 3, high - (high - low) / 3};
}

}  // namespace

SaturationSearch::SaturationSearch(double guess, double top, std::vector<double> rates)
    : guess_{std::min(guess, top)}, top_{rounded(top)}, rates_{std::move(rates)} {}

std::vector<Probe> SaturationSearch::next_round() {
    if (stage_ == Stage::zero_load) {
        if (!zero_load().latency) return find_zero_load();
        stage_ = rates_.empty() ? Stage::rough : Stage::done;
        if (!rates_.empty()) {
            std::vector<Probe> round;
            for (const double rate : rates_) {
                const bool may_bend = rate > guess_ / 2 && rate < guess_ * 1.1;
                round.push_back({rate, may_bend ? Probe::full : Probe::medium});
            }
            return round;
        }
    }
    if (stage_ == Stage::rough) {
        if (auto round = close_in_roughly(); !round.empty()) return round;
        stage_ = Stage::fine;
    }
    if (stage_ == Stage::done) return {};
    if (auto round = close_in_finely(); !round.empty()) return round;
    stage_ = Stage::done;
    return fill_curve();
}

void SaturationSearch::record(Probe probe) {
    if (probe.length == Probe::until_precise) {
        lightest_ = std::move(probe);
        return;
    }
    std::erase_if(points_, [&](const Probe& each) { return each.rate == probe.rate; });
    const auto place = std::ranges::lower_bound(points_, probe.rate, {}, &Probe::rate);
    points_.insert(place, std::move(probe));
}

std::size_t SaturationSearch::likely_later_runs() const {
    constexpr std::array<std::size_t, 4> by_stage{16, 12, 8, 0};
    return rates_.empty() || stage_ == Stage::done ? by_stage.at(static_cast<std::size_t>(stage_))
                                                   : rates_.size();
}

std::optional<double> SaturationSearch::saturation() const {
    const Bracket found = bracket(rates_.empty() ? Probe::full : Probe::brief);
    if (found.low == nullptr || found.high == nullptr || !found.high->outcome.has_result()) return {};
    // Given rates may lie too far apart to say where between them the curve crosses.
    const double widest = found.high->outcome.latency ? 0.15 : 0.05;
    if (found.high->rate - found.low->rate > widest * found.high->rate) return {};
    return rounded(crossing(found));
}

std::optional<std::pair<double, double>> SaturationSearch::saturation_range() const {
    const Bracket found = bracket(Probe::brief);
    if (found.low == nullptr || found.high == nullptr || !found.high->outcome.has_result()) return {};
    return std::pair{found.low->rate, found.high->rate};
}

SaturationSearch::Bracket SaturationSearch::bracket(Probe::Length least) const {
    Bracket found;
    for (const Probe& point : points_) {
        if (point.length < least) continue;
        if (point.outcome.status != "ok" || point.outcome.latency >= factor * *zero_load().latency)
            return {found.low, &point};
        found.low = &point;
    }
    return found;
}

/// A queue's delay goes as 1 / (capacity - load), so the reciprocal of latency is close to a straight line.
double SaturationSearch::crossing(const Bracket& bracket) const {
    if (bracket.high == nullptr) return bracket.low->rate;
    if (bracket.low == nullptr) return bracket.high->rate;
    const std::optional<double> low = bracket.low->outcome.latency;
    const std::optional<double> high = bracket.high->outcome.latency;
    const double wanted = factor * *zero_load().latency;
    const double share = low && high ? (1 / *low - 1 / wanted) / (1 / *low - 1 / *high) : 0.5;
    return std::lerp(bracket.low->rate, bracket.high->rate, share);
}

/// Leaves out what has been run already, so a search that has nowhere to go ends.
std::vector<Probe> SaturationSearch::probes(const std::vector<double>& rates, Probe::Length length) const {
    std::vector<Probe> round;
    for (const double wanted : rates) {
        const double rate = std::clamp(rounded(wanted), std::min(lightest_.rate, top_), top_);
        const auto is_same = [&](const Probe& each) { return each.rate == rate && each.length >= length; };
        if (std::ranges::none_of(points_, is_same) && std::ranges::none_of(round, is_same))
            round.push_back({rate, length});
    }
    return round;
}

std::vector<Probe> SaturationSearch::find_zero_load() const {
    if (lightest_.rate == 0)
        return {{std::max(rounded(guess_ / 200), TrafficSpec::least_rate), Probe::until_precise}};
    const double lighter = rounded(lightest_.rate / 20);
    if (zero_load().status != "saturated" || lighter < TrafficSpec::least_rate) return {};
    return {{lighter, Probe::until_precise}};
}

std::vector<Probe> SaturationSearch::close_in_roughly() const {
    if (points_.empty()) return probes({0.6 * guess_, 0.9 * guess_}, Probe::brief);
    const auto [low, high] = bracket(Probe::brief);
    if (high == nullptr) return probes({1.15 * low->rate, 1.5 * low->rate}, Probe::brief);
    const double floor = low != nullptr ? low->rate : lightest_.rate;
    if (high->rate - floor <= 0.05 * high->rate) return {};
    return probes(thirds(floor, high->rate), Probe::brief);
}

std::vector<Probe> SaturationSearch::close_in_finely() const {
    const auto [low, high] = bracket(Probe::full);
    if (low == nullptr && high == nullptr) {
        const double estimate = crossing(bracket(Probe::brief));
        return probes({0.985 * estimate, 1.015 * estimate}, Probe::full);
    }
    const double step =
        1 + 0.015 * static_cast<double>(std::ranges::count(points_, Probe::full, &Probe::length));
    if (high == nullptr) return probes({low->rate * step}, Probe::full);
    if (low == nullptr) return probes({high->rate / step}, Probe::full);
    // With no latency at the upper end there is no line to follow, so the ends must be closer.
    if (high->rate - low->rate <= (high->outcome.latency ? 0.035 : 0.016) * high->rate) return {};
    return probes({(low->rate + high->rate) / 2}, Probe::full);
}

std::vector<Probe> SaturationSearch::fill_curve() {
    constexpr double bend = 0.82;
    const double end = crossing(bracket(Probe::full));
    // Brief runs near saturation only showed the way.
    std::erase_if(points_, [&](const Probe& point) {
        const bool is_beyond = point.rate > 1.04 * end && point.outcome.status != "ok";
        return point.length == Probe::brief && point.rate > bend * end && !is_beyond;
    });
    std::vector<Probe> round;
    for (const double share : {0.96, 0.92, 0.87, 0.8, 0.7, 0.55, 0.4, 0.22, 0.05}) {
        const auto is_near = [&](const Probe& point) {
            return std::abs(point.rate / end - share) < std::min(0.07, (1 - share) / 4);
        };
        if (std::ranges::any_of(points_, is_near)) continue;
        for (Probe& probe : probes({share * end}, share > bend ? Probe::medium : Probe::brief))
            round.push_back(std::move(probe));
    }
    return round;
}

}  // namespace weft
