#include <weft/analysis/division.hpp>

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <numeric>
#include <set>

namespace weft {
namespace {

constexpr int uneven = std::numeric_limits<int>::max();

/// The largest sum of some of the weights that is at most `limit`.
int largest_sum(const std::vector<int>& weights, int limit) {
    std::map<int, int> counts;
    for (const int weight : weights) ++counts[weight];
    counts.erase(0);
    std::vector<int> spare(limit + 1, -1);  // of the present weight, once a sum is made
    spare[0] = 0;
    for (const auto& [weight, count] : counts) {
        for (int sum = 0; sum <= limit; ++sum) {
            const int from_below = sum >= weight ? std::max(spare[sum - weight] - 1, -1) : -1;
            spare[sum] = spare[sum] >= 0 ? count : from_below;
        }
    }
    while (spare[limit] < 0) --limit;
    return limit;
}

}  // namespace

/// Moves each vertex at most once, best gain first, and keeps the best even division on the way.
class Bisector::Pass {
public:
    Pass(const Bisector& bisector, std::vector<char> sides)
        : bisector_{bisector},
          sides_{std::move(sides)},
          pins_(bisector.graph_.nets.size()),
          gains_(sides_.size()) {
        for (unsigned vertex = 0; vertex < sides_.size(); ++vertex) {
            for (const unsigned net : bisector.nets_of_[vertex]) ++pins_[net][side(vertex)];
            weights_[side(vertex)] += bisector.graph_.weights[vertex];
        }
        for (const auto& pins : pins_) cut_ += pins[0] != 0 && pins[1] != 0 ? 1 : 0;
        for (unsigned vertex = 0; vertex < sides_.size(); ++vertex) {
            for (const unsigned net : bisector.nets_of_[vertex]) gains_[vertex] += gain_on(net, vertex);
            unmoved_[side(vertex)].emplace(gains_[vertex], vertex);
        }
    }

    Division run() {
        constexpr std::size_t patience = 300;
        int best = score();
        std::vector<unsigned> since_best;
        while (since_best.size() < patience && !unmoved_[next_side()].empty()) {
            const unsigned vertex = unmoved_[next_side()].rbegin()->second;
            move(vertex);
            since_best.push_back(vertex);
            if (score() >= best) continue;
            best = score();
            since_best.clear();
        }
        for (const unsigned vertex : since_best) sides_[vertex] ^= 1;
        return {sides_, best};
    }

private:
    [[nodiscard]] unsigned side(unsigned vertex) const { return sides_[vertex] != 0 ? 1 : 0; }
    [[nodiscard]] int score() const {
        return std::min(weights_[0], weights_[1]) == bisector_.target_ ? cut_ : uneven;
    }

    [[nodiscard]] unsigned next_side() const {
        if (score() == uneven) return weights_[0] > weights_[1] ? 0 : 1;
        if (unmoved_[0].empty() || unmoved_[1].empty()) return unmoved_[0].empty() ? 1 : 0;
        return *unmoved_[0].rbegin() > *unmoved_[1].rbegin() ? 0 : 1;
    }

    [[nodiscard]] int gain_on(unsigned net, unsigned vertex) const {
        return (pins_[net][side(vertex)] == 1 ? 1 : 0) - (pins_[net][1 - side(vertex)] == 0 ? 1 : 0);
    }

    void regain(unsigned net, int sign) {
        for (const unsigned vertex : bisector_.graph_.nets[net]) {
            const int change = sign * gain_on(net, vertex);
            if (change == 0 || unmoved_[side(vertex)].erase({gains_[vertex], vertex}) == 0) continue;
            unmoved_[side(vertex)].emplace(gains_[vertex] += change, vertex);
        }
    }

    void move(unsigned vertex) {
        const unsigned from = side(vertex);
        unmoved_[from].erase({gains_[vertex], vertex});
        cut_ -= gains_[vertex];
        for (const unsigned net : bisector_.nets_of_[vertex]) {
            regain(net, -1);
            --pins_[net][from];
            ++pins_[net][1 - from];
            regain(net, 1);
        }
        sides_[vertex] ^= 1;
        weights_[from] -= bisector_.graph_.weights[vertex];
        weights_[1 - from] += bisector_.graph_.weights[vertex];
    }

    const Bisector& bisector_;
    std::vector<char> sides_;
    std::vector<std::array<int, 2>> pins_;  ///< By net and side.
    std::vector<int> gains_;
    std::array<std::set<std::pair<int, unsigned>>, 2> unmoved_;
    std::array<int, 2> weights_{};
    int cut_ = 0;
};

/// Branch and bound.
class Bisector::Search {
public:
    Search(const Bisector& bisector, Division& best, long steps)
        : bisector_{bisector},
          best_{best},
          steps_{steps},
          order_{bisector.outward_from(0)},
          sides_(order_.size()),
          pins_(bisector.graph_.nets.size()) {}

    bool place(std::size_t placed, int cut) {
        if (cut >= best_.cut || std::max(weights_[0], weights_[1]) > bisector_.total_ - bisector_.target_)
            return true;
        if (placed == order_.size()) {
            best_ = {sides_, cut};
            return true;
        }
        const unsigned vertex = order_[placed];
        const auto& nets = bisector_.nets_of_[vertex];
        for (unsigned side = 0; side < (placed == 0 ? 1U : 2U); ++side) {
            steps_ -= static_cast<long>(nets.size()) + 1;
            sides_[vertex] = static_cast<char>(side);
            weights_[side] += bisector_.graph_.weights[vertex];
            int more = 0;
            for (const unsigned net : nets)
                more += pins_[net][side]++ == 0 && pins_[net][1 - side] != 0 ? 1 : 0;
            if (steps_ < 0 || !place(placed + 1, cut + more)) return false;
            for (const unsigned net : nets) --pins_[net][side];
            weights_[side] -= bisector_.graph_.weights[vertex];
        }
        return true;
    }

private:
    const Bisector& bisector_;
    Division& best_;
    long steps_;
    std::vector<unsigned> order_;
    std::vector<char> sides_;
    std::vector<std::array<int, 2>> pins_;
    std::array<int, 2> weights_{};
};

Bisector::Bisector(Hypergraph graph)
    : graph_{std::move(graph)},
      nets_of_(graph_.weights.size()),
      total_{std::accumulate(graph_.weights.begin(), graph_.weights.end(), 0)},
      target_{largest_sum(graph_.weights, total_ / 2)} {
    for (unsigned net = 0; net < graph_.nets.size(); ++net) {
        for (const unsigned vertex : graph_.nets[net]) nets_of_[vertex].push_back(net);
    }
}

std::optional<Division> Bisector::improve(const std::vector<unsigned>& order) const {
    constexpr int most_passes = 8;
    Division best{std::vector<char>(order.size()), uneven};
    int weight = 0;
    for (const unsigned vertex : order) {
        if (weight == target_ || weight + graph_.weights[vertex] > target_) continue;
        best.sides[vertex] = 1;
        weight += graph_.weights[vertex];
    }
    for (int pass = 0; pass < most_passes; ++pass) {
        Division next = Pass{*this, best.sides}.run();
        if (next.cut >= best.cut) break;
        best = std::move(next);
    }
    return best.cut == uneven ? std::nullopt : std::optional{best};
}

bool Bisector::search(Division& best, long steps) const {
    return Search{*this, best, steps}.place(0, 0);
}

std::vector<unsigned> Bisector::outward_from(unsigned start) const {
    std::vector<unsigned> order;
    std::vector<bool> found(nets_of_.size());
    const auto add = [&](unsigned vertex) {
        if (!found[vertex]) order.push_back(vertex);
        found[vertex] = true;
    };
    add(start);
    for (std::size_t next = 0; next < order.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows
        for (const unsigned net : nets_of_[order[next]]) std::ranges::for_each(graph_.nets[net], add);
    }
    for (unsigned vertex = 0; vertex < found.size(); ++vertex) add(vertex);
    return order;
}

}  // namespace weft
