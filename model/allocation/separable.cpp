#include <weft/allocation/separable.hpp>

#include <algorithm>

#include <weft/allocation/arbiters.hpp>

namespace weft {
namespace {

enum class Side { input, output };

/// Arbiters that search from a random place: with them a separable allocator is parallel iterative matching.
class RandomArbiters {
public:
    using Cost = unsigned;

    RandomArbiters(unsigned inputs, unsigned outputs, Random random)
        : at_inputs_{inputs, outputs},
          at_outputs_{outputs, inputs},
          inputs_{inputs},
          outputs_{outputs},
          random_{random} {}

    void survey(const std::vector<Edge>& edges) {
        for (const Edge& edge : edges) {
            at_inputs_.confirm(edge.input, random_.below(outputs_));
            at_outputs_.confirm(edge.output, random_.below(inputs_));
        }
    }
    [[nodiscard]] Cost cost(const Edge& edge, Side side) const {
        return side == Side::input ? at_inputs_.cost(edge.input, edge.output)
                                   : at_outputs_.cost(edge.output, edge.input);
    }
    void confirm(const Edge& /*edge*/) {}

private:
    RoundRobinArbiters at_inputs_;
    RoundRobinArbiters at_outputs_;
    unsigned inputs_;
    unsigned outputs_;
    Random random_;
};

/// A row of arbiters at the inputs and one at the outputs. A lower rank goes before their order.
template <class Row>
struct RankingArbiters {
    using Cost = std::pair<unsigned, decltype(std::declval<Row>().cost(0, 0))>;

    [[nodiscard]] Cost cost(const Edge& edge, Side side) const {
        return {edge.rank, side == Side::input ? at_inputs.cost(edge.input, edge.output)
                                               : at_outputs.cost(edge.output, edge.input)};
    }
    void confirm(const Edge& edge) {
        at_inputs.confirm(edge.input, edge.output);
        at_outputs.confirm(edge.output, edge.input);
    }

    Row at_inputs;
    Row at_outputs;
};

/// An input prefers the output that the fewest want. Pointers move by one, and not past the winner.
class LonelyArbiters {
public:
    using Cost = std::pair<unsigned, unsigned>;

    LonelyArbiters(unsigned inputs, unsigned outputs)
        : at_inputs_{inputs, outputs}, at_outputs_{outputs, inputs}, wishes_(outputs) {}

    void survey(const std::vector<Edge>& edges) {
        for (const Edge& edge : edges) wishes_[edge.output] = 0;
        for (const Edge& edge : edges) ++wishes_[edge.output];
    }
    [[nodiscard]] Cost cost(const Edge& edge, Side side) const {
        return side == Side::input ? Cost{wishes_[edge.output], at_inputs_.cost(edge.input, edge.output)}
                                   : Cost{0, at_outputs_.cost(edge.output, edge.input)};
    }
    void confirm(const Edge& edge) {
        at_inputs_.advance(edge.input);
        at_outputs_.advance(edge.output);
    }

private:
    RoundRobinArbiters at_inputs_;
    RoundRobinArbiters at_outputs_;
    std::vector<unsigned> wishes_;  ///< By output.
};

/// An arbiter at each port of one side, and then at each of the other, in some passes.
template <class Arbiters>
class Separable final : public Matcher {
public:
    Separable(const AllocatorSpec& spec, unsigned inputs, unsigned outputs, Arbiters arbiters)
        : Matcher{inputs, outputs},
          arbiters_{std::move(arbiters)},
          best_(std::max(inputs, outputs)),
          first_{spec.kind == AllocatorKind::input_first || spec.kind == AllocatorKind::lonely_output
                     ? Side::input
                     : Side::output},
          passes_{spec.iterations} {}

private:
    using Cost = typename Arbiters::Cost;

    struct Best {
        Cost cost{};
        const Edge* edge = nullptr;
    };

    void choose(std::vector<Edge>& edges) override {
        if (edges.size() == 1) {
            arbiters_.confirm(edges.front());
            return take(edges.front());
        }
        for (unsigned pass = 0; pass < passes_ && !edges.empty(); ++pass) {
            if constexpr (requires { arbiters_.survey(edges); }) arbiters_.survey(edges);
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

std::unique_ptr<Matcher> make_separable(const AllocatorSpec& spec, unsigned inputs, unsigned outputs,
                                        Random random) {
    const auto with = [&](auto arbiters) -> std::unique_ptr<Matcher> {
        return std::make_unique<Separable<decltype(arbiters)>>(spec, inputs, outputs, std::move(arbiters));
    };
    if (spec.kind == AllocatorKind::pim) return with(RandomArbiters{inputs, outputs, random});
    if (spec.kind == AllocatorKind::lonely_output) return with(LonelyArbiters{inputs, outputs});
    if (spec.groups == 1) return with(RankingArbiters<MatrixArbiters>{{inputs, outputs}, {outputs, inputs}});
    if (spec.arbiter == Arbiter::matrix) {
        return with(RankingArbiters<TreeArbiters<MatrixArbiters>>{{inputs, outputs, spec.groups},
                                                                  {outputs, inputs, spec.groups}});
    }
    return with(RankingArbiters<TreeArbiters<RoundRobinArbiters>>{{inputs, outputs, spec.groups},
                                                                  {outputs, inputs, spec.groups}});
}

}  // namespace weft
