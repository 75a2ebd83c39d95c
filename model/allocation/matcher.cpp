#include <weft/allocation/matcher.hpp>

#include <algorithm>
#include <utility>

#include <weft/core/random.hpp>

namespace weft {
namespace {

/// Serves the diagonals of the request matrix one after another. No two cells of a diagonal are rivals.
class Wavefront final : public Matcher {
public:
    Wavefront(unsigned inputs, unsigned outputs)
        : Matcher{inputs, outputs}, side_{std::max(inputs, outputs)} {}

private:
    void choose(std::vector<Edge>& edges) override {
        std::ranges::sort(edges, {}, [this](const Edge& edge) {
            return edge.rank * side_ + (edge.input + edge.output + side_ - first_diagonal_) % side_;
        });
        for (const Edge& edge : edges) {
            if (is_open(edge)) take(edge);
        }
        first_diagonal_ = (first_diagonal_ + 1) % side_;
    }

    unsigned side_;
    unsigned first_diagonal_ = 0;
};

/// Finds a largest matching by augmenting paths. Each input has its turn to be searched first.
class MaximumSize final : public Matcher {
public:
    MaximumSize(unsigned inputs, unsigned outputs)
        : Matcher{inputs, outputs}, wishes_(inputs), holders_(outputs), searched_(outputs) {}

private:
    void choose(std::vector<Edge>& edges) override {
        asking_.clear();
        for (const Edge& edge : edges) {
            if (asking_.empty() || asking_.back() != edge.input) {
                asking_.push_back(edge.input);
                wishes_[edge.input] = {&edge, 0};
            }
            wishes_[edge.input] = {wishes_[edge.input].data(), wishes_[edge.input].size() + 1};
        }
        std::rotate(asking_.begin(), std::ranges::lower_bound(asking_, turn_ % wishes_.size()),
                    asking_.end());
        for (const unsigned input : asking_) {
            ++search_;
            augment(input);
        }
        for (const Edge& edge : edges) {
            if (holders_[edge.output] != &edge) continue;
            holders_[edge.output] = nullptr;
            take(edge);
        }
        ++turn_;
    }

    bool augment(unsigned input) {
        const std::span<const Edge> wishes = wishes_[input];
        // The first choice moves on once per round of the inputs, or it would keep step with their turns.
        const std::size_t first = turn_ / wishes_.size();
        for (std::size_t i = 0; i < wishes.size(); ++i) {
            const Edge& edge = wishes[(first + i) % wishes.size()];
            if (std::exchange(searched_[edge.output], search_) == search_) continue;
            const Edge*& holder = holders_[edge.output];
            if (holder != nullptr && !augment(holder->input)) continue;
            holder = &edge;
            return true;
        }
        return false;
    }

    std::vector<std::span<const Edge>> wishes_;  ///< By input.
    std::vector<const Edge*> holders_;           ///< By output.
    std::vector<std::uint64_t> searched_;        ///< By output: the last search that reached it.
    std::vector<unsigned> asking_;
    std::uint64_t search_ = 0;
    std::uint64_t turn_ = 0;
};

enum class Side { input, output };

/// The lowest wins.
using Cost = std::pair<unsigned, std::int64_t>;

/// Arbiters that grant at random: with them a separable allocator is parallel iterative matching.
class RandomArbiters {
public:
    explicit RandomArbiters(Random random) : random_{random} {}

    Cost cost(const Edge& /*edge*/, Side /*side*/) { return {0, random_.below(1U << 31U)}; }
    void confirm(const Edge& /*edge*/) {}

private:
    Random random_;
};

/// Arbiters that grant whoever they served least recently. At first the highest index leads.
class MatrixArbiters {
public:
    MatrixArbiters(unsigned inputs, unsigned outputs)
        : outputs_{outputs}, last_grant_(std::size_t{inputs} * outputs) {}

    [[nodiscard]] Cost cost(const Edge& edge, Side side) const {
        const std::int64_t last = last_grant_[edge.input * outputs_ + edge.output];
        return {edge.rank, last != 0 ? last : -(side == Side::input ? edge.output : edge.input)};
    }
    void confirm(const Edge& edge) { last_grant_[edge.input * outputs_ + edge.output] = ++grants_; }

private:
    std::size_t outputs_;
    std::vector<std::int64_t> last_grant_;
    std::int64_t grants_ = 0;
};

/// An arbiter at each port of one side, and then at each of the other, in some passes.
template <class Arbiters>
class Separable final : public Matcher {
public:
    Separable(const AllocatorSpec& spec, unsigned inputs, unsigned outputs, Arbiters arbiters)
        : Matcher{inputs, outputs},
          arbiters_{std::move(arbiters)},
          best_(std::max(inputs, outputs)),
          first_{spec.kind == AllocatorKind::input_first ? Side::input : Side::output},
          passes_{spec.iterations} {}

private:
    struct Best {
        Cost cost;
        const Edge* edge = nullptr;
    };

    void choose(std::vector<Edge>& edges) override {
        if (edges.size() == 1) {
            arbiters_.confirm(edges.front());
            return take(edges.front());
        }
        for (unsigned pass = 0; pass < passes_ && !edges.empty(); ++pass) {
            arbitrate(first_, edges, halfway_);
            arbitrate(first_ == Side::input ? Side::output : Side::input, halfway_, granted_);
            for (const Edge& edge : granted_) {
                take(edge);
                if (pass == 0) arbiters_.confirm(edge);
            }
            if (pass + 1 < passes_) std::erase_if(edges, [this](const Edge& edge) { return !is_open(edge); });
        }
    }

    void arbitrate(Side side, const std::vector<Edge>& edges, std::vector<Edge>& winners) {
        const auto best_at = [&](const Edge& edge) -> Best& {
            return best_[side == Side::input ? edge.input : edge.output];
        };
        for (const Edge& edge : edges) {
            const Cost cost = arbiters_.cost(edge, side);
            if (Best& best = best_at(edge); best.edge == nullptr || cost < best.cost) best = {cost, &edge};
        }
        winners.clear();
        for (const Edge& edge : edges) {
            if (best_at(edge).edge != &edge) continue;
            best_at(edge).edge = nullptr;
            winners.push_back(edge);
        }
    }

    Arbiters arbiters_;
    std::vector<Best> best_;
    std::vector<Edge> halfway_;
    std::vector<Edge> granted_;
    Side first_;
    unsigned passes_;
};

}  // namespace

std::span<const Edge> Matcher::match() {
    winners_.clear();
    if (edges_.empty()) return {};
    const auto pair = [](const Edge& edge) { return std::uint64_t{edge.input} << 16U | edge.output; };
    std::ranges::sort(edges_, {}, [&](const Edge& edge) {
        return pair(edge) << 32U | std::uint64_t{edge.rank} << 16U | edge.tiebreak;
    });
    const auto same_pair = [&](const Edge& a, const Edge& b) { return pair(a) == pair(b); };
    edges_.erase(std::unique(edges_.begin(), edges_.end(), same_pair), edges_.end());
    choose(edges_);
    edges_.clear();
    for (const Edge& winner : winners_) taken_inputs_[winner.input] = taken_outputs_[winner.output] = 0;
    if (winners_.size() > 1) std::ranges::sort(winners_, {}, &Edge::request);
    return winners_;
}

void Matcher::take(const Edge& edge) {
    taken_inputs_[edge.input] = taken_outputs_[edge.output] = 1;
    winners_.push_back(edge);
}

bool needs_matcher(const AllocatorSpec& spec) {
    return spec.arbiter == Arbiter::matrix || spec.kind == AllocatorKind::wavefront ||
           spec.kind == AllocatorKind::pim || spec.kind == AllocatorKind::maximum_size;
}

std::unique_ptr<Matcher> make_matcher(const AllocatorSpec& spec, unsigned inputs, unsigned outputs,
                                      std::uint64_t seed, std::uint32_t stream) {
    if (!needs_matcher(spec)) return nullptr;
    if (spec.kind == AllocatorKind::wavefront) return std::make_unique<Wavefront>(inputs, outputs);
    if (spec.kind == AllocatorKind::maximum_size) return std::make_unique<MaximumSize>(inputs, outputs);
    if (spec.kind == AllocatorKind::pim) {
        return std::make_unique<Separable<RandomArbiters>>(
            spec, inputs, outputs, RandomArbiters{{seed, Random::Purpose::allocation, stream}});
    }
    return std::make_unique<Separable<MatrixArbiters>>(spec, inputs, outputs,
                                                       MatrixArbiters{inputs, outputs});
}

}  // namespace weft
