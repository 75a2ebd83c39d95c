#include <weft/analysis/dependency_graph.hpp>

#include <algorithm>
#include <set>

namespace weft {
namespace {

constexpr std::uint32_t none = ~std::uint32_t{0};

std::size_t index_of(const RouteGraph::Step& step, const RouteGraph& routes) {
    return &step - routes.steps(0).begin();
}

}  // namespace

DependencyGraph::DependencyGraph(const Topology& topology, unsigned vcs, Scope scope)
    : topology_{topology},
      vcs_{vcs},
      scope_{scope},
      known_by_channel_(topology.channels.size()),
      places_(topology.routers.size()),
      uncounted_(topology.channels.size()) {}

template <class Visit>
void DependencyGraph::walk(const Routing& routing, Visit visit) {
    std::vector<Cycle> cycles = routing.changes();
    cycles.insert(cycles.begin(), 0);
    RouteGraph routes{topology_, routing, vcs_, cycles};
    for (NodeId destination = 0; destination < topology_.nodes(); ++destination) {
        routes.walk_to(destination);
        add_routes(routes);
        if (scope_ == Scope::escape_channels) add_detours(routes);
        visit(routes, destination);
    }
}

void DependencyGraph::add(const Routing& routing) {
    walk(routing, [](const RouteGraph& /*routes*/, NodeId /*destination*/) {});
}

void DependencyGraph::add_legs(const Routing& first, const Routing& second) {
    const Vertex junctions = std::exchange(vertices_, vertices_ + topology_.nodes());
    walk(first, [&](const RouteGraph& routes, NodeId waypoint) {
        for (const RouteGraph::StopId stop : routes.order()) {
            for (const Step& step : routes.steps(stop)) {
                if (routes.stops()[step.next].delivers)
                    edges_.emplace_back(known_[known(step)].vertex, junctions + waypoint);
            }
        }
    });
    std::vector<std::set<Vertex>> onward(topology_.nodes());
    walk(second, [&](const RouteGraph& routes, NodeId /*destination*/) {
        for (const auto& start : routes.starts()) {
            for (const Step& step : routes.steps(start.stop))
                onward[start.source].insert(known_[known(step)].vertex);
        }
    });
    for (NodeId waypoint = 0; waypoint < topology_.nodes(); ++waypoint) {
        for (const Vertex vertex : onward[waypoint]) edges_.emplace_back(junctions + waypoint, vertex);
    }
}

std::uint32_t DependencyGraph::known(const Step& step) {
    auto& candidates = known_by_channel_[step.channel];
    for (const std::uint32_t index : candidates) {
        if (known_[index].offer.vcs == step.vcs) return index;
    }
    candidates.push_back(static_cast<std::uint32_t>(known_.size()));
    known_.push_back(
        {{step.channel, step.vcs}, vertices_++, places_[topology_.channels[step.channel].from.router]++, {}});
    return candidates.back();
}

void DependencyGraph::add_routes(const RouteGraph& routes) {
    of_step_.clear();
    for (RouteGraph::StopId stop = 0; stop < routes.stops().size(); ++stop) {
        can_always_escape_ &= routes.stops()[stop].can_escape || routes.stops()[stop].delivers;
        for (const Step& step : routes.steps(stop)) {
            of_step_.push_back(counts(step) ? known(step) : none);
            if (!counts(step)) uncounted_[step.channel] |= step.vcs;
        }
    }
    for (std::size_t index = 0; index < of_step_.size(); ++index) {
        if (of_step_[index] == none) continue;
        for (const Step& step : routes.steps(routes.steps(0).begin()[index].next)) {
            if (counts(step)) depend(known_[of_step_[index]], known_[of_step_[index_of(step, routes)]]);
        }
    }
}

void DependencyGraph::depend(Known& held, const Known& wanted) {
    if (wanted.place >= held.awaited.size()) held.awaited.resize(wanted.place + 1);
    if (held.awaited[wanted.place]) return;
    held.awaited[wanted.place] = true;
    edges_.emplace_back(held.vertex, wanted.vertex);
}

/// A stop that a packet can reach after an escape channel becomes a junction, which keeps the edges linear in
/// the number of steps.
void DependencyGraph::add_detours(const RouteGraph& routes) {
    std::vector<Vertex> junctions(routes.stops().size(), none);
    const auto lead = [&](Vertex from, RouteGraph::StopId stop) {
        if (junctions[stop] == none) junctions[stop] = vertices_++;
        edges_.emplace_back(from, junctions[stop]);
    };
    for (const RouteGraph::StopId stop : routes.order()) {
        const Vertex junction = junctions[stop];
        for (const Step& step : routes.steps(stop)) {
            if (!step.escape) {
                if (junction != none) lead(junction, step.next);
                continue;
            }
            const Vertex offer = known_[of_step_[index_of(step, routes)]].vertex;
            if (junction != none) edges_.emplace_back(junction, offer);
            if (!std::ranges::all_of(routes.steps(step.next), &Step::escape)) lead(offer, step.next);
        }
    }
}

bool DependencyGraph::escapes_suffice() const {
    const auto is_shared = [this](const Known& each) {
        return (each.offer.vcs & uncounted_[each.offer.channel]) != 0;
    };
    return can_always_escape_ && std::ranges::none_of(known_, is_shared);
}

std::vector<DependencyGraph::Offer> DependencyGraph::shortest_cycle() const {
    std::vector<std::uint32_t> of_vertex(vertices_, none);
    std::vector<Vertex> offers;
    for (const Known& each : known_) {
        of_vertex[each.vertex] = static_cast<std::uint32_t>(offers.size());
        offers.push_back(each.vertex);
    }
    // To wait for an offer is to wait for whoever holds one of its virtual channels, by whichever offer.
    Edges edges = edges_;
    for (const auto& [from, to] : edges_) {
        if (of_vertex[to] == none) continue;
        const Offer& wanted = known_[of_vertex[to]].offer;
        for (const std::uint32_t index : known_by_channel_[wanted.channel]) {
            const Known& other = known_[index];
            if (other.vertex != to && (other.offer.vcs & wanted.vcs) != 0)
                edges.emplace_back(from, other.vertex);
        }
    }
    std::vector<Offer> cycle;
    for (const Vertex vertex : weft::shortest_cycle(vertices_, edges, offers)) {
        if (of_vertex[vertex] != none) cycle.push_back(known_[of_vertex[vertex]].offer);
    }
    return cycle;
}

}  // namespace weft
