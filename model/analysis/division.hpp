#pragma once

#include <optional>
#include <vector>

namespace weft {

/// Weighted vertices, joined by nets of two or more.
struct Hypergraph {
    std::vector<int> weights;
    std::vector<std::vector<unsigned>> nets;
};

/// Two sides, and the number of nets with a vertex on each.
struct Division {
    std::vector<char> sides;
    int cut = 0;
};

/// Divides a hypergraph into two sides whose weights are as near equal as they can be.
class Bisector {
public:
    explicit Bisector(Hypergraph graph);

    /// The weight of the lighter side.
    [[nodiscard]] int target() const { return target_; }

    /// Splits `order` in the middle, and improves on that by Fiduccia and Mattheyses' moves. Returns nothing
    /// if no even division turned up.
    [[nodiscard]] std::optional<Division> improve(const std::vector<unsigned>& order) const;

    /// Replaces `best` with any better division. Returns whether the search ended within `steps`.
    bool search(Division& best, long steps) const;

    /// All vertices, by their distance from `start`.
    [[nodiscard]] std::vector<unsigned> outward_from(unsigned start) const;

private:
    class Pass;
    class Search;

    Hypergraph graph_;
    std::vector<std::vector<unsigned>> nets_of_;
    int total_ = 0;
    int target_ = 0;
};

}  // namespace weft
