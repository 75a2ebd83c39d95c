#include <weft/analysis/assignment.hpp>

#include <limits>

namespace weft {
namespace {

constexpr unsigned none = ~0U;
constexpr double infinity = std::numeric_limits<double>::infinity();

/// The Hungarian method: each row joins by a shortest augmenting path, under prices that keep costs positive.
class Matching {
public:
    explicit Matching(const std::vector<std::vector<double>>& weights)
        : weights_{weights},
          columns_{static_cast<unsigned>(weights.front().size())},
          row_prices_(weights.size()),
          column_prices_(columns_ + 1),
          owners_(columns_ + 1, none) {}

    void add(unsigned row) {
        slack_.assign(columns_, infinity);
        reached_.assign(columns_ + 1, 0);
        previous_.assign(columns_, none);
        unsigned column = columns_;  // a spare one, from which the path starts
        owners_[column] = row;
        while (owners_[column] != none) column = extend(column);
        for (; column != columns_; column = previous_[column]) owners_[column] = owners_[previous_[column]];
    }

    [[nodiscard]] std::vector<unsigned> columns_by_row() const {
        std::vector<unsigned> result(weights_.size());
        for (unsigned column = 0; column < columns_; ++column) {
            if (owners_[column] != none) result[owners_[column]] = column;
        }
        return result;
    }

private:
    /// Reaches `from`, and returns the nearest column that is left.
    unsigned extend(unsigned from) {
        reached_[from] = 1;
        const unsigned row = owners_[from];
        unsigned nearest = none;
        double step = infinity;
        for (unsigned column = 0; column < columns_; ++column) {
            if (reached_[column] != 0) continue;
            const double cost = -weights_[row][column] - row_prices_[row] - column_prices_[column];
            if (cost < slack_[column]) {
                slack_[column] = cost;
                previous_[column] = from;
            }
            // Of equals, a free column ends the path soonest.
            if (slack_[column] < step || (slack_[column] == step && owners_[column] == none)) {
                step = slack_[column];
                nearest = column;
            }
        }
        for (unsigned column = 0; column <= columns_; ++column) {
            if (reached_[column] != 0) {
                row_prices_[owners_[column]] += step;
                column_prices_[column] -= step;
            } else {
                slack_[column] -= step;
            }
        }
        return nearest;
    }

    const std::vector<std::vector<double>>& weights_;
    unsigned columns_;
    std::vector<double> row_prices_;
    std::vector<double> column_prices_;
    std::vector<unsigned> owners_;
    std::vector<double> slack_;
    std::vector<char> reached_;
    std::vector<unsigned> previous_;
};

}  // namespace

std::vector<unsigned> heaviest_assignment(const std::vector<std::vector<double>>& weights) {
    if (weights.empty()) return {};
    Matching matching{weights};
    for (unsigned row = 0; row < weights.size(); ++row) matching.add(row);
    return matching.columns_by_row();
}

}  // namespace weft
