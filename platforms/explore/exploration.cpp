#include "platforms/explore/exploration.hpp"

#include <array>
#include <cmath>
#include <span>

#include <weft/core/error.hpp>

#include "platforms/explore/judge.hpp"
#include "platforms/explore/prune.hpp"
#include "platforms/run/platform_yaml.hpp"
#include "platforms/sweep/curve.hpp"

namespace weft {
namespace {

using Stage = Design::Stage;
using Verdict = Design::Verdict;
using Indices = std::vector<std::size_t>;

void decide(Design& design, Verdict verdict, std::string reason) {
    design.verdict = verdict;
    design.reason = std::move(reason);
}

class Exploration {
public:
    Exploration(const Study& study, Effort effort, Workers& workers)
        : study_{study}, effort_{effort}, workers_{workers}, judge_{study}, designs_(study.size() + 1) {}

    Findings run() && {
        prune();
        screen();
        confirm();
        for (Design& design : designs_) {
            if (design.verdict != Verdict::passes || &design == &designs_.back()) continue;
            design.verdict = Verdict::front;
            dismiss_if_dominated(design, design.figures);
        }
        Design baseline = std::move(designs_.back());
        designs_.pop_back();
        return {std::move(designs_), std::move(baseline), judge_.front(), judge_.margin()};
    }

private:
    [[nodiscard]] std::optional<std::size_t> measure_of(Measure::Kind kind) const {
        const auto found = std::ranges::find(study_.measures, kind, &Measure::kind);
        if (found == study_.measures.end()) return {};
        return found - study_.measures.begin();
    }

    void prune() {
        Countdown countdown{"Analysing"};
        countdown.expect(study_.size());
        std::map<std::string, std::size_t> first_alike;
        for (Design& design : designs_) design.figures.assign(study_.measures.size(), unknown);
        for (std::size_t i = 0; i < study_.size(); ++i, countdown.step()) {
            try {
                const RunSpec spec = study_.spec_of(i);
                const std::size_t first =
                    first_alike.try_emplace(digest_of(platform_yaml(spec)), i).first->second;
                if (first == i) {
                    take(i, inspect(spec, study_.margin));
                } else {
                    decide(designs_[i], Verdict::duplicate, fmt::format("the same as design {}", first));
                }
            } catch (const InputError& error) {
                decide(designs_[i], Verdict::invalid, error.what());
            }
        }
    }

    void take(std::size_t index, const Inspection& found) {
        Design& design = designs_[index];
        if (const auto area = measure_of(Measure::Kind::area)) design.figures[*area] = found.area;
        std::string reason = found.hazard;
        if (effort_ == Effort::pruned && reason.empty()) reason = found.overload;
        if (effort_ == Effort::pruned && reason.empty()) reason = judge_.breach(design.figures);
        if (!reason.empty()) return decide(design, Verdict::fails, reason);
        candidates_.push_back(index);
        if (found.suits_fast_level) fast_candidates_.push_back(index);
    }

    void screen() {
        const auto objectives = std::span{study_.measures}.first(study_.objectives);
        if (effort_ == Effort::exhaustive || std::ranges::none_of(objectives, &Measure::is_screened)) return;
        const auto fast_spec = [&](std::size_t i) {
            RunSpec spec = study_.spec_of(fast_candidates_[i]);
            spec.network.timing = Timing::fast;
            return spec;
        };
        const auto receive = [&](std::size_t i, const Outcome& outcome) {
            const RunSpec spec = fast_spec(i);
            // Near saturation the fast level flatters a network as a whole, but not each flow in it.
            const bool misleads = outcome.optimistic && !spec.platform.devices.empty();
            if (!outcome.has_result() || outcome.status == "deadlock" || misleads) return;
            Design& design = designs_[fast_candidates_[i]];
            Reading estimate = reading_of(outcome, spec, study_.measures);
            for (std::size_t each = 0; each < study_.measures.size(); ++each) {
                if (study_.measures[each].is_screened) design.figures[each] = estimate.figures[each];
            }
            estimate.figures = design.figures;
            design.stage = Stage::fast;
            estimates_.emplace(fast_candidates_[i], std::move(estimate));
        };
        Countdown countdown{"Screening at the fast level"};
        countdown.expect(fast_candidates_.size());
        workers_.run(fast_candidates_.size(), fast_spec, receive, countdown);
    }

    /// The waves are the same for any number of workers, so the findings are too.
    void confirm() {
        std::ranges::stable_sort(candidates_, {},
                                 [&](std::size_t i) { return judge_.rank(designs_[i].figures); });
        Countdown countdown{"Confirming at the cycle level"};
        Indices wave{study_.size()};
        for (std::size_t size = 8;; size *= 2) {
            std::size_t open = wave.size();
            for (const std::size_t i : candidates_) {
                if (designs_[i].stage == Stage::cycle || !has_a_chance(i)) continue;
                if (++open <= size) wave.push_back(i);
            }
            if (wave.empty()) return;
            countdown.expect(open);
            simulate(std::exchange(wave, {}), countdown);
        }
    }

    /// Gives it the verdict that stands if it never runs at the cycle level. A wider margin may reopen that.
    bool has_a_chance(std::size_t index) {
        if (effort_ == Effort::exhaustive) return true;
        Design& design = designs_[index];
        const auto estimate = estimates_.find(index);
        const Reading hope =
            estimate != estimates_.end() ? judge_.hope(estimate->second) : Reading{design.figures};
        decide(design, Verdict::open, {});
        if (hope.attainment < 1) {
            decide(design, Verdict::fails, estimate->second.failure);
        } else if (!judge_.breach(hope.figures).empty()) {
            decide(design, Verdict::fails, judge_.breach(design.figures));
        } else {
            dismiss_if_dominated(design, hope.figures);
        }
        return design.verdict == Verdict::open;
    }

    void dismiss_if_dominated(Design& design, const Judge::Figures& figures) const {
        if (const auto better = judge_.better_than(figures))
            decide(design, Verdict::dominated, fmt::format("design {} is better", *better));
    }

    void simulate(const Indices& wave, Countdown& countdown) {
        const auto spec_of = [&](std::size_t i) { return study_.spec_of(wave[i]); };
        const auto receive = [&](std::size_t i, const Outcome& outcome) {
            Design& design = designs_[wave[i]];
            design.stage = Stage::cycle;
            if (!outcome.has_result()) {
                design.figures.assign(study_.measures.size(), unknown);
                return decide(design, outcome.was_refused ? Verdict::invalid : Verdict::error, outcome.error);
            }
            const Reading reading = reading_of(outcome, spec_of(i), study_.measures);
            if (const auto estimate = estimates_.find(wave[i]);
                estimate != estimates_.end() && reading.failure.empty())
                judge_.learn(estimate->second, reading);
            design.figures = reading.figures;
            const std::string reason =
                reading.failure.empty() ? judge_.breach(reading.figures) : reading.failure;
            decide(design, reason.empty() ? Verdict::passes : Verdict::fails, reason);
        };
        workers_.run(wave.size(), spec_of, receive, countdown);
        Indices passing;
        std::ranges::copy_if(wave, std::back_inserter(passing),
                             [&](std::size_t i) { return designs_[i].verdict == Verdict::passes; });
        if (const auto saturation = measure_of(Measure::Kind::saturation)) sweep(passing, *saturation);
        for (const std::size_t i : passing) conclude(i);
    }

    void sweep(const Indices& designs, std::size_t measure) {
        // Curves keep all their runs, so only so many are measured together.
        constexpr std::size_t together = 256;
        Countdown countdown{"Finding saturation"};
        for (std::size_t first = 0; first < designs.size(); first += together) {
            std::vector<Curve> curves;
            for (std::size_t i = first; i < std::min(first + together, designs.size()); ++i)
                curves.emplace_back("", study_.spec_of(designs[i]));
            Curve::measure(curves, workers_, countdown);
            for (std::size_t i = 0; i < curves.size(); ++i)
                designs_[designs[first + i]].figures[measure] = curves[i].carried_load().value_or(unknown);
        }
    }

    void conclude(std::size_t index) {
        Design& design = designs_[index];
        for (std::size_t i = 0; i < study_.measures.size(); ++i) {
            if (std::isnan(design.figures[i]))
                return decide(design, Verdict::error,
                              fmt::format("its runs give no {}", study_.measures[i].name));
        }
        if (std::string reason = judge_.breach(design.figures); !reason.empty())
            return decide(design, Verdict::fails, std::move(reason));
        if (index != study_.size()) judge_.admit(index, design.figures);
    }

    const Study& study_;
    Effort effort_;
    Workers& workers_;
    Judge judge_;
    std::vector<Design> designs_;  ///< The last is the baseline.
    Indices candidates_;           ///< Those that the analysis lets through.
    Indices fast_candidates_;
    std::map<std::size_t, Reading> estimates_;
};

}  // namespace

std::string_view name_of(Stage stage) {
    constexpr std::array names{"analysis", "fast", "cycle"};
    return names.at(static_cast<std::size_t>(stage));
}

std::string_view name_of(Verdict verdict) {
    constexpr std::array names{"front",     "dominated", "fails",  "invalid",
                               "duplicate", "error",     "passes", "open"};
    return names.at(static_cast<std::size_t>(verdict));
}

Findings explore(const Study& study, Effort effort, Workers& workers) {
    Findings findings = Exploration{study, effort, workers}.run();
    const auto was_judged = [](const Design& design) { return design.verdict <= Verdict::fails; };
    if (std::ranges::any_of(findings.designs, was_judged)) return findings;
    throw InputError{fmt::format("{}: no design can be run; in the first, {}", study.file,
                                 findings.designs.front().reason)};
}

}  // namespace weft
