#include <weft/allocation/matcher.hpp>

#include <algorithm>
#include <utility>

#include <weft/allocation/allocator_kinds.hpp>
#include <weft/allocation/separable.hpp>

namespace weft {
namespace {

/// Serves the diagonals of the request matrix one after another. No two cells of a diagonal are rivals.
class Wavefront final : public Matcher {
public:
    Wavefront(AllocatorKind kind, unsigned inputs, unsigned outputs)
        : Matcher{inputs, outputs},
          side_{std::max(inputs, outputs)},
          rotates_{kind == AllocatorKind::rotating_wavefront} {}

private:
    void choose(std::vector<Edge>& edges) override {
        std::ranges::sort(edges, {}, [this](const Edge& edge) {
            return edge.rank * side_ + (edge.input + edge.output + side_ - first_diagonal_) % side_;
        });
        for (const Edge& edge : edges) {
            if (is_open(edge)) take(edge);
        }
        const unsigned passed = rotates_ ? edges.front().input + edges.front().output : first_diagonal_;
        first_diagonal_ = (passed + 1) % side_;
    }

    unsigned side_;
    bool rotates_;  ///< Whether it goes on from the first diagonal that it has served.
    unsigned first_diagonal_ = 0;
};

/// Finds a largest matching by shortest augmenting paths. Each input has its turn to be searched first.
class MaximumSize final : public Matcher {
public:
    MaximumSize(unsigned inputs, unsigned outputs)
        : Matcher{inputs, outputs}, inputs_(inputs), outputs_(outputs) {}

private:
    struct Input {
        std::span<const Edge> wishes;
        const Edge* held = nullptr;
    };

    struct Output {
        const Edge* holder = nullptr;
        const Edge* reached_by = nullptr;
        std::uint64_t search = 0;  ///< The last that reached it.
    };

    void choose(std::vector<Edge>& edges) override {
        unmatched_.clear();
        for (auto first = edges.begin(); first != edges.end();) {
            const auto end = std::find_if(first, edges.end(),
                                          [&](const Edge& edge) { return edge.input != first->input; });
            unmatched_.push_back(first->input);
            inputs_[first->input] = {{first, end}};
            first = end;
        }
        std::rotate(unmatched_.begin(), std::ranges::lower_bound(unmatched_, first_input_), unmatched_.end());
        first_input_ = (first_input_ + 1) % inputs_.size();
        std::erase_if(unmatched_, [this](unsigned input) { return take_free_output(input); });
        while (augment()) {
        }
        for (const Edge& edge : edges) {
            if (inputs_[edge.input].held != &edge) continue;
            outputs_[edge.output].holder = nullptr;
            take(edge);
        }
    }

    /// The paths of one edge need no search.
    bool take_free_output(unsigned input) {
        for (const Edge& edge : inputs_[input].wishes) {
            if (outputs_[edge.output].holder != nullptr) continue;
            inputs_[input].held = outputs_[edge.output].holder = &edge;
            return true;
        }
        return false;
    }

    bool augment() {
        ++search_;
        reached_ = unmatched_;
        for (std::size_t next = 0; next < reached_.size(); ++next) {
            for (const Edge& edge : inputs_[reached_[next]].wishes) {
                Output& output = outputs_[edge.output];
                if (std::exchange(output.search, search_) == search_) continue;
                output.reached_by = &edge;
                if (output.holder == nullptr) {
                    turn_path(&edge);
                    return true;
                }
                reached_.push_back(output.holder->input);
            }
        }
        return false;
    }

    void turn_path(const Edge* edge) {
        for (;;) {
            outputs_[edge->output].holder = edge;
            const Edge* const given_up = std::exchange(inputs_[edge->input].held, edge);
            if (given_up == nullptr) break;
            edge = outputs_[given_up->output].reached_by;
        }
        std::erase(unmatched_, edge->input);
    }

    std::vector<Input> inputs_;
    std::vector<Output> outputs_;
    std::vector<unsigned> unmatched_;
    std::vector<unsigned> reached_;
    std::uint64_t search_ = 0;
    unsigned first_input_ = 0;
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
    return spec.arbiter == Arbiter::matrix || spec.groups != 1 ||
           !(is_separable(spec.kind) || spec.kind == AllocatorKind::islip);
}

std::unique_ptr<Matcher> make_matcher(const AllocatorSpec& spec, unsigned inputs, unsigned outputs,
                                      std::uint64_t seed, std::uint32_t stream) {
    if (!needs_matcher(spec)) return nullptr;
    if (is_wavefront(spec.kind)) return std::make_unique<Wavefront>(spec.kind, inputs, outputs);
    if (spec.kind == AllocatorKind::maximum_size) return std::make_unique<MaximumSize>(inputs, outputs);
    return make_separable(spec, inputs, outputs, {seed, Random::Purpose::allocation, stream});
}

}  // namespace weft
