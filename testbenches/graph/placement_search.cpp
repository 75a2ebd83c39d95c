#include <algorithm>

#include "testbenches/graph/placement_problem.hpp"

namespace weft {
namespace {

/// Places one task after another, and gives up on a branch once it cannot beat the best.
class Search {
public:
    Search(PlacementProblem& problem, Heeds heeds, double steps, Placement& best)
        : problem_{problem},
          heeds_{heeds},
          steps_{steps},
          best_{best},
          loads_{problem},
          sites_(problem.tasks()),
          taken_(problem.sites()) {
        order_tasks();
        least_after_.assign(order_.size() + 1, 0);
        for (std::size_t depth = order_.size(); depth-- > 0;) {
            least_after_[depth] = least_after_[depth + 1];
            for (const auto& partner : placed_partners_[depth])
                least_after_[depth] += (partner.sent + partner.received) * problem.least_hops();
        }
    }

    bool place(std::size_t depth, double cost) {
        if (!Placement{{}, loads_.excess(), cost + least_after_[depth]}.beats(best_)) return true;
        if (depth == order_.size()) {
            best_ = {sites_, loads_.excess(), cost};
            return true;
        }
        const unsigned task = order_[depth];
        for (unsigned site = 0; site < taken_.size(); ++site) {
            if (taken_[site] != 0) continue;
            if (--steps_ < 0) return false;
            double sum = cost + problem_.to_itself(task) * problem_.hops(site, site);
            for (const auto& partner : placed_partners_[depth])
                sum += problem_.cost(partner, site, sites_[partner.task]);
            if (best_.excess == 0 && sum + least_after_[depth + 1] >= best_.cost) continue;
            sites_[task] = site;
            taken_[site] = 1;
            load(depth, 1);
            if (!place(depth + 1, sum)) return false;
            load(depth, -1);
            taken_[site] = 0;
        }
        return true;
    }

private:
    /// Next comes the task with the most traffic to those before it, so that bad branches end early.
    void order_tasks() {
        std::vector<std::pair<double, double>> pull(problem_.tasks());  // to placed tasks, and to all
        std::vector<bool> placed(problem_.tasks());
        for (unsigned task = 0; task < problem_.tasks(); ++task) {
            for (const auto& partner : problem_.partners(task))
                pull[task].second += partner.sent + partner.received;
        }
        while (order_.size() < problem_.tasks()) {
            const auto task = static_cast<unsigned>(std::ranges::max_element(pull) - pull.begin());
            order_.push_back(task);
            placed[task] = true;
            pull[task].first = -1;
            auto& earlier = placed_partners_.emplace_back();
            for (const auto& partner : problem_.partners(task)) {
                if (placed[partner.task]) {
                    earlier.push_back(partner);
                } else {
                    pull[partner.task].first += partner.sent + partner.received;
                }
            }
        }
    }

    void load(std::size_t depth, double sign) {
        if (heeds_ == Heeds::cost) return;
        const unsigned site = sites_[order_[depth]];
        loads_.add(site, site, sign * problem_.to_itself(order_[depth]));
        for (const auto& partner : placed_partners_[depth])
            loads_.add(partner, site, sites_[partner.task], sign);
    }

    PlacementProblem& problem_;
    Heeds heeds_;
    double steps_;
    Placement& best_;
    WireLoads loads_;
    PlacementProblem::Sites sites_;
    std::vector<char> taken_;
    std::vector<unsigned> order_;
    std::vector<std::vector<PlacementProblem::Partner>> placed_partners_;  ///< By depth.
    std::vector<double> least_after_;  ///< By depth: what the edges from there on cost at least.
};

}  // namespace

bool search_placements(PlacementProblem& problem, Heeds heeds, double effort, Placement& best) {
    // Enough to enumerate 10 tasks on 10 nodes. Where the placements are more, the bounds may still end it.
    constexpr double enumerable = 1e7;
    double partial = 1;
    double all = 0;
    for (unsigned task = 0; task < problem.tasks() && all <= enumerable; ++task)
        all += partial *= problem.sites() - task;
    const double otherwise =
        effort * (heeds == Heeds::cost ? 2e7 : 1e6) * std::min(1.0, 16.0 / problem.tasks());
    return Search{problem, heeds, all <= enumerable ? enumerable : otherwise, best}.place(0, 0);
}

}  // namespace weft
