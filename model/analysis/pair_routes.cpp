#include <weft/analysis/pair_routes.hpp>

#include <algorithm>
#include <span>
#include <utility>

namespace weft {
namespace {

std::span<const RouteGraph::Start> starts_of(const RouteGraph& graph, NodeId source) {
    const auto& starts = graph.starts();
    return {std::ranges::lower_bound(starts, source, {}, &RouteGraph::Start::source),
            std::ranges::upper_bound(starts, source, {}, &RouteGraph::Start::source)};
}

}  // namespace

void PairRoutes::walk_to(NodeId destination) {
    graph_.walk_to(destination);
    hops_left_.assign(stops(), 0);
    shares_.assign(stops(), 0);
    ranks_.resize(stops());
    for (auto rank = static_cast<std::uint32_t>(stops()); rank-- > 0;) {
        const RouteGraph::StopId stop = graph_.order()[rank];
        ranks_[stop] = rank;
        for (const auto& step : graph_.steps(stop))
            hops_left_[stop] += step.share * (1 + hops_left_[step.next]);
    }
}

double PairRoutes::mean_hops_from(NodeId source) const {
    double hops = 0;
    for (const auto& start : starts_of(graph_, source)) hops += start.share * hops_left_[start.stop];
    return hops;
}

const std::vector<PairRoutes::Use>& PairRoutes::uses_from(NodeId source) {
    const auto reach = [this](RouteGraph::StopId stop, double share) {
        if (shares_[stop] == 0) {
            heap_.push_back(ranks_[stop]);
            std::ranges::push_heap(heap_, std::greater{});
        }
        shares_[stop] += share;
    };
    uses_.clear();
    for (const auto& start : starts_of(graph_, source)) reach(start.stop, start.share);
    while (!heap_.empty()) {
        std::ranges::pop_heap(heap_, std::greater{});
        const RouteGraph::StopId stop = graph_.order()[heap_.back()];
        heap_.pop_back();
        const double here = std::exchange(shares_[stop], 0);
        for (const auto& step : graph_.steps(stop)) {
            if (here * step.share == 0) continue;
            uses_.push_back({step.channel, here * step.share});
            reach(step.next, here * step.share);
        }
    }
    return uses_;
}

}  // namespace weft
