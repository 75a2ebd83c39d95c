#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <optional>

#include <weft/core/random.hpp>

#include "testbenches/graph/placement_problem.hpp"

namespace weft {
namespace {

constexpr unsigned vacant = ~0U;

/// For each site, the few that are nearest.
std::vector<std::vector<unsigned>> neighbourhoods(const PlacementProblem& problem) {
    constexpr unsigned size = 8;
    std::vector<std::vector<unsigned>> result;
    std::vector<unsigned> all(problem.sites());
    for (unsigned site = 0; site < problem.sites(); ++site) {
        for (unsigned i = 0; i < all.size(); ++i) all[i] = (site + 1 + i) % problem.sites();
        std::stable_sort(all.begin(), all.end() - 1, [&](unsigned one, unsigned other) {
            return problem.hops(site, one) < problem.hops(site, other);
        });
        result.emplace_back(all.begin(), all.begin() + std::min(size, problem.sites() - 1));
    }
    return result;
}

/// One run from a random placement. A move takes a task to another site, and any task there back.
class Annealing {
public:
    /// Each unit of excess costs `penalty`; with 0 the loads are not kept.
    Annealing(PlacementProblem& problem, const std::vector<std::vector<unsigned>>& nearby, double penalty,
              Random& random)
        : problem_{problem},
          nearby_{nearby},
          penalty_{penalty},
          random_{random},
          occupants_(problem.sites(), vacant) {
        sites_.resize(problem.sites());
        std::iota(sites_.begin(), sites_.end(), 0);
        for (unsigned task = 0; task < problem.tasks(); ++task) {
            std::swap(sites_[task], sites_[task + random.below(problem.sites() - task)]);
            occupants_[sites_[task]] = task;
        }
        sites_.resize(problem.tasks());
        if (penalty != 0) loads_.emplace(problem, sites_);
        cost_ = problem.cost(sites_);
        best_ = {sites_, excess(), cost_};
    }

    Placement run(double hottest, double coldest, double moves) {
        constexpr int steps = 100;
        for (int step = 0; step <= steps; ++step) {
            const double temperature =
                step == steps ? 0 : hottest * std::pow(coldest / hottest, step / (steps - 1.0));
            for (auto move = static_cast<long>(moves / steps); move >= 0; --move) try_move(temperature);
        }
        best_.cost = problem_.cost(best_.sites);
        return best_;
    }

private:
    [[nodiscard]] double excess() const { return loads_ ? loads_->excess() : 0; }

    /// Mostly beside one of its partners, as few other moves are taken once it is cold.
    unsigned target_for(unsigned task) {
        const auto& partners = problem_.partners(task);
        if (partners.empty() || random_.below(8) == 0) return random_.below(problem_.sites());
        const auto& around =
            nearby_[sites_[partners[random_.below(static_cast<std::uint32_t>(partners.size()))].task]];
        return around[random_.below(static_cast<std::uint32_t>(around.size()))];
    }

    /// The change in the cost of a task's edges if it goes to `to`, and `displaced` comes from there.
    [[nodiscard]] double change(unsigned mover, unsigned to, unsigned displaced) const {
        const unsigned from = sites_[mover];
        double sum = problem_.to_itself(mover) * (problem_.hops(to, to) - problem_.hops(from, from));
        for (const auto& partner : problem_.partners(mover)) {
            const unsigned there = sites_[partner.task];
            if (partner.task != displaced) {
                sum += problem_.cost(partner, to, there) - problem_.cost(partner, from, there);
            } else if (mover < displaced) {
                sum += problem_.cost(partner, to, from) - problem_.cost(partner, from, to);
            }
        }
        return sum;
    }

    void load(unsigned mover, unsigned except, double sign) {
        if (mover == vacant) return;
        loads_->add(sites_[mover], sites_[mover], sign * problem_.to_itself(mover));
        for (const auto& partner : problem_.partners(mover)) {
            if (partner.task != except) loads_->add(partner, sites_[mover], sites_[partner.task], sign);
        }
    }

    void move(unsigned task, unsigned to) {
        const unsigned from = sites_[task];
        const unsigned other = occupants_[to];
        const auto load_both = [&](double sign) {
            if (!loads_) return;
            load(task, vacant, sign);
            load(other, task, sign);
        };
        load_both(-1);
        std::swap(occupants_[from], occupants_[to]);
        sites_[task] = to;
        if (other != vacant) sites_[other] = from;
        load_both(1);
    }

    void try_move(double temperature) {
        const unsigned task = random_.below(problem_.tasks());
        const unsigned from = sites_[task];
        const unsigned to = target_for(task);
        if (to == from) return;
        const unsigned other = occupants_[to];
        const double more = change(task, to, other) + (other == vacant ? 0 : change(other, from, task));
        const double before = excess();
        const double at_best = more - penalty_ * before;
        if (at_best > 16 * temperature) return;
        const double allowed = -temperature * std::log(static_cast<float>(random_.unit()));
        if (at_best > allowed) return;
        move(task, to);
        if (at_best + penalty_ * excess() > allowed) return move(task, from);
        cost_ += more;
        if (Placement{{}, excess(), cost_}.beats(best_)) best_ = {sites_, excess(), cost_};
    }

    PlacementProblem& problem_;
    const std::vector<std::vector<unsigned>>& nearby_;
    double penalty_;
    Random& random_;
    PlacementProblem::Sites sites_;
    std::vector<unsigned> occupants_;  ///< By site.
    std::optional<WireLoads> loads_;
    double cost_ = 0;
    Placement best_;
};

}  // namespace

Placement anneal(PlacementProblem& problem, Heeds heeds, double effort, std::uint64_t seed) {
    double total = 0;
    double lightest = std::numeric_limits<double>::max();
    double partners = 0;
    for (unsigned task = 0; task < problem.tasks(); ++task) {
        for (const auto& partner : problem.partners(task)) {
            total += partner.sent;
            lightest = std::min(lightest, partner.sent + partner.received);
            ++partners;
        }
    }
    const double tasks = problem.tasks();
    const double hottest = 2 * total / tasks * problem.mean_hops() / 8;
    if (hottest == 0) {
        PlacementProblem::Sites sites(problem.tasks());
        std::iota(sites.begin(), sites.end(), 0);
        return {sites, WireLoads{problem, sites}.excess(), problem.cost(sites)};
    }
    const double coldest = std::clamp(lightest / 4, hottest / 2000, hottest / 8);

    // The work is counted in edges looked at, so that the same seed gives the same result on any machine.
    const double work_per_move =
        (10 + 2 * partners / tasks) * (heeds == Heeds::cost ? 1 : 4 + problem.mean_hops());
    const double moves = effort * std::min(1e4 * tasks * tasks, std::max(5e8, 1e6 * tasks) / work_per_move);
    const auto runs = static_cast<unsigned>(std::clamp(moves / (500 * tasks * tasks), 1.0, 1e4));
    const auto nearby = neighbourhoods(problem);
    Random random{seed, Random::Purpose::testbench, 0};
    Placement best;
    for (unsigned run = 0; run < runs; ++run) {
        // A light penalty lets a run pass through overloads, and a heavy one makes it end without any.
        const double penalty = heeds == Heeds::cost ? 0 : problem.mean_hops() * std::array{8, 2, 32}[run % 3];
        Placement found = Annealing{problem, nearby, penalty, random}.run(hottest, coldest, moves / runs);
        if (run == 0 || found.beats(best)) best = std::move(found);
        if (best.excess == 0 && best.cost <= total * problem.least_hops()) break;
    }
    return best;
}

}  // namespace weft
