#include <weft/analysis/traffic_matrix.hpp>

#include <algorithm>
#include <numeric>

namespace weft {
namespace {

constexpr auto destination_of = &std::pair<NodeId, double>::first;

}  // namespace

void TrafficMatrix::add(NodeId source, NodeId destination, double flits) {
    auto& more = rows_[source].more;
    auto place = std::ranges::lower_bound(more, destination, {}, destination_of);
    if (place == more.end() || place->first != destination) place = more.emplace(place, destination, 0);
    place->second += flits;
    sent_[source] += flits;
    received_[destination] += flits;
}

void TrafficMatrix::add_row(NodeId source, const std::vector<double>& flits) {
    const double to_each = std::ranges::min(flits);
    rows_[source].to_each += to_each;
    sent_[source] += to_each * static_cast<double>(flits.size());
    for (NodeId destination = 0; destination < flits.size(); ++destination) {
        received_[destination] += to_each;
        if (flits[destination] != to_each) add(source, destination, flits[destination] - to_each);
    }
}

double TrafficMatrix::operator()(NodeId source, NodeId destination) const {
    const Row& row = rows_[source];
    const auto place = std::ranges::lower_bound(row.more, destination, {}, destination_of);
    return row.to_each + (place != row.more.end() && place->first == destination ? place->second : 0);
}

double TrafficMatrix::total() const {
    return std::accumulate(sent_.begin(), sent_.end(), 0.0);
}

TrafficMatrix uniform_matrix(NodeId nodes) {
    TrafficMatrix matrix{nodes};
    const std::vector row(nodes, 1.0 / nodes);
    for (NodeId source = 0; source < nodes; ++source) matrix.add_row(source, row);
    return matrix;
}

TrafficMatrix permutation_matrix(const std::vector<NodeId>& destinations) {
    TrafficMatrix matrix{static_cast<NodeId>(destinations.size())};
    for (NodeId source = 0; source < destinations.size(); ++source)
        matrix.add(source, destinations[source], 1);
    return matrix;
}

}  // namespace weft
