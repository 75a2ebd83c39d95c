#pragma once

#include <utility>
#include <vector>

#include <weft/core/types.hpp>

namespace weft {

/// The flits that each node offers to each other in a cycle.
class TrafficMatrix {
public:
    explicit TrafficMatrix(NodeId nodes) : rows_(nodes), sent_(nodes), received_(nodes) {}

    void add(NodeId source, NodeId destination, double flits);

    /// Adds what a source offers to every destination. What they all get alike takes no memory.
    void add_row(NodeId source, const std::vector<double>& flits);

    [[nodiscard]] double operator()(NodeId source, NodeId destination) const;
    [[nodiscard]] const std::vector<double>& sent() const { return sent_; }
    [[nodiscard]] const std::vector<double>& received() const { return received_; }
    [[nodiscard]] double total() const;

private:
    struct Row {
        double to_each = 0;
        std::vector<std::pair<NodeId, double>> more;  ///< In order of destination.
    };

    std::vector<Row> rows_;
    std::vector<double> sent_;
    std::vector<double> received_;
};

/// Each node offers one flit a cycle, to all nodes alike.
TrafficMatrix uniform_matrix(NodeId nodes);

/// Each node offers one flit a cycle to its place in `destinations`.
TrafficMatrix permutation_matrix(const std::vector<NodeId>& destinations);

}  // namespace weft
