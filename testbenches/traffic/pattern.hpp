#pragma once

#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "testbenches/traffic/weighted.hpp"

namespace weft {

/// Where packets go: a weighted mix of rules, each of which offers every source some equally likely choices.
/// A simulation draws a choice, and an analysis visits them all.
class Pattern {
public:
    struct Rule {
        std::uint32_t choices = 1;
        std::function<NodeId(NodeId source, std::uint32_t choice)> destination;
    };

    explicit Pattern(std::vector<Weighted<Rule>> rules) : rules_{std::move(rules)} {}
    explicit Pattern(Rule rule) : rules_{{{std::move(rule), 1}}} {}

    NodeId draw(NodeId source, Random& random) const {
        const Rule& rule = rules_(random);
        return rule.destination(source, rule.choices == 1 ? 0 : random.below(rule.choices));
    }

    /// Calls `visit(destination, probability)`. A destination that comes up more than once has the sum.
    template <class Visit>
    void for_each_destination(NodeId source, Visit&& visit) const {
        for (const auto& [rule, probability] : rules_.entries()) {
            for (std::uint32_t choice = 0; choice < rule.choices; ++choice) {
                visit(rule.destination(source, choice), probability / rule.choices);
            }
        }
    }

private:
    WeightedChoice<Rule> rules_;
};

}  // namespace weft
