#include <weft/analysis/shortest_cycle.hpp>

#include <algorithm>
#include <numeric>

namespace weft {
namespace {

using Vertex = std::uint32_t;
constexpr Vertex none = ~Vertex{0};

class CycleSearch {
public:
    CycleSearch(Vertex vertices, const Edges& edges)
        : first_(vertices + 2), targets_(edges.size()), arrivals_(vertices), parents_(vertices, none) {
        for (const auto& [from, to] : edges) {
            ++first_[from + 2];
            ++arrivals_[to];
        }
        std::partial_sum(first_.begin(), first_.end(), first_.begin());
        for (const auto& [from, to] : edges) targets_[first_[from + 1]++] = to;
        for (Vertex vertex = 0; vertex < vertices; ++vertex) {
            if (arrivals_[vertex] == 0) queue_.push_back(vertex);
        }
        peel();
    }

    /// A shortest cycle through `origin` of fewer than `bound` vertices. Later searches leave `origin` out.
    std::vector<Vertex> through(Vertex origin, std::size_t bound) {
        if (arrivals_[origin] == 0) return {};
        std::vector<Vertex> cycle;
        for (Vertex vertex = search(origin, bound); vertex != none; vertex = parents_[vertex])
            cycle.push_back(vertex);
        std::ranges::reverse(cycle);
        for (const Vertex vertex : queue_) parents_[vertex] = none;
        arrivals_[origin] = 0;
        queue_ = {origin};
        peel();
        return cycle;
    }

private:
    /// Removes the vertices in the queue, and all that nothing else leads to: they lie on no cycle.
    void peel() {
        for (std::size_t next = 0; next < queue_.size(); ++next) {
            for (std::size_t edge = first_[queue_[next]]; edge < first_[queue_[next] + 1]; ++edge) {
                Vertex& arrivals = arrivals_[targets_[edge]];
                if (arrivals != 0 && --arrivals == 0) queue_.push_back(targets_[edge]);
            }
        }
    }

    /// Breadth first, for the vertex that leads back to `origin`.
    Vertex search(Vertex origin, std::size_t bound) {
        queue_ = {origin};
        for (std::size_t length = 1, next = 0; length < bound && next < queue_.size(); ++length) {
            for (const std::size_t end = queue_.size(); next < end; ++next) {
                const Vertex vertex = queue_[next];
                for (std::size_t edge = first_[vertex]; edge < first_[vertex + 1]; ++edge) {
                    const Vertex target = targets_[edge];
                    if (target == origin) return vertex;
                    if (parents_[target] != none || arrivals_[target] == 0) continue;
                    parents_[target] = vertex;
                    queue_.push_back(target);
                }
            }
        }
        return none;
    }

    std::vector<std::size_t> first_;  ///< By vertex: where its edges start in targets_.
    std::vector<Vertex> targets_;
    std::vector<Vertex> arrivals_;  ///< By vertex: the edges into it, or 0 once it is removed.
    std::vector<Vertex> parents_;
    std::vector<Vertex> queue_;
};

}  // namespace

std::vector<Vertex> shortest_cycle(Vertex vertices, const Edges& edges,
                                   const std::vector<Vertex>& candidates) {
    CycleSearch search{vertices, edges};
    std::vector<Vertex> best;
    for (const Vertex origin : candidates) {
        auto cycle = search.through(origin, best.empty() ? std::size_t{vertices} + 1 : best.size());
        if (!cycle.empty()) best = std::move(cycle);
    }
    return best;
}

}  // namespace weft
