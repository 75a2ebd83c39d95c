#include <weft/routing/minimal.hpp>

#include <algorithm>

#include <weft/routing/band.hpp>
#include <weft/routing/packed_grid.hpp>
#include <weft/routing/routings.hpp>

namespace weft {
namespace {

/// Needs no table, so it serves grids of any size.
class GridMinimal final : public Routing {
public:
    GridMinimal(const Topology& topology, unsigned vcs)
        : Routing{{.reads = Reads::no_input, .choice = Choice::adaptive, .state_bits = 0}},
          grid_{topology, "minimal"},
          vcs_{all_vcs(vcs)} {}

    void route(const Position& at, Hops& hops) const override {
        const PackedGrid::Place here = grid_.place(at.router);
        const auto [there, exit] = grid_.exit(at.destination);
        if (here == there) return hops.push_back({vcs_, exit});
        for (const unsigned direction : BitsOf{grid_.nearer(here, there)})
            hops.push_back({vcs_, grid_.port(direction)});
    }

private:
    PackedGrid grid_;
    VcSet vcs_;
};

/// The distance from every router to every node.
class DistanceTable {
public:
    DistanceTable(const Topology& topology, const NetworkSpec& spec)
        : topology_{topology}, wiring_{topology} {
        require_table_size(topology, routing_name(topology, spec) + " routing");
        for (const Terminal& terminal : topology.terminals) {
            by_node_.push_back(
                Wiring::distances(wiring_.inputs(), {terminal.ejection.router}, [](auto) { return true; }));
            for (const Terminal& source : topology.terminals) {
                diameter_ = std::max<unsigned>(diameter_, by_node_.back()[source.injection.router]);
            }
        }
    }

    [[nodiscard]] const Wiring& wiring() const { return wiring_; }
    [[nodiscard]] unsigned diameter() const { return diameter_; }
    [[nodiscard]] unsigned operator()(RouterId router, NodeId node) const { return by_node_[node][router]; }

    void add_nearer(const Position& at, VcSet vcs, Hops& hops) const {
        const auto& distances = by_node_[at.destination];
        const unsigned here = distances[at.router];
        if (here == 0) return hops.push_back({vcs, topology_.terminals[at.destination].ejection.index});
        for (const Wiring::Link& link : wiring_.outputs()[at.router]) {
            if (distances[link.peer] < here) hops.push_back({vcs, link.port, at.state});
        }
    }

private:
    const Topology& topology_;
    Wiring wiring_;
    std::vector<std::vector<Wiring::Distance>> by_node_;
    unsigned diameter_ = 0;
};

class GraphMinimal final : public Routing {
public:
    /// A hop takes the class for the distance that remains, counted modulo `classes`.
    GraphMinimal(DistanceTable distances, unsigned vcs, unsigned classes, Choice choice)
        : Routing{{classes, Reads::no_input, choice, 0}},
          distances_{std::move(distances)},
          vcs_{all_vcs(vcs)} {
        for (unsigned hop = 0; hop < distances_.diameter(); ++hop)
            vcs_.push_back(vc_class(vcs, classes, hop % classes));
    }

    void route(const Position& at, Hops& hops) const override {
        const std::size_t distance = distances_(at.router, at.destination);
        distances_.add_nearer(at, vcs_[std::min(distance, vcs_.size() - 1)], hops);
    }

private:
    DistanceTable distances_;
    std::vector<VcSet> vcs_;  ///< By distance.
};

/// The state counts the hops that led no nearer.
class Misrouting final : public Routing {
public:
    Misrouting(const Topology& topology, const NetworkSpec& spec, unsigned misroutes)
        : Routing{{.reads = Reads::input_port,
                   .choice = Choice::adaptive,
                   .state_bits = static_cast<unsigned>(std::bit_width(misroutes))}},
          distances_{topology, spec},
          misroutes_{misroutes},
          vcs_{all_vcs(spec.vcs)} {
        for (const RouterShape& shape : topology.routers) previous_.emplace_back(shape.inputs, ~RouterId{0});
        for (const Channel& channel : topology.channels)
            previous_[channel.to.router][channel.to.index] = channel.from.router;
    }

    void route(const Position& at, Hops& hops) const override {
        distances_.add_nearer(at, vcs_, hops);
        const unsigned here = distances_(at.router, at.destination);
        if (here == 0 || at.state == misroutes_) return;
        for (const Wiring::Link& link : distances_.wiring().outputs()[at.router]) {
            const unsigned there = distances_(link.peer, at.destination);
            if (there < here || there == Wiring::unreachable || link.peer == previous_[at.router][at.input])
                continue;
            hops.push_back({.vcs = vcs_, .port = link.port, .state = at.state + 1, .rank = 1});
        }
    }

private:
    DistanceTable distances_;
    std::vector<std::vector<RouterId>> previous_;  ///< By router and input.
    unsigned misroutes_;
    VcSet vcs_;
};

}  // namespace

bool is_plain_grid(const Topology& topology) {
    return !topology.grid.sizes.empty() && topology.usual_routing == "dor";
}

std::unique_ptr<Routing> make_minimal(const Topology& topology, const NetworkSpec& spec) {
    if (is_plain_grid(topology)) return std::make_unique<GridMinimal>(topology, spec.vcs);
    return std::make_unique<GraphMinimal>(DistanceTable{topology, spec}, spec.vcs, 1, Choice::adaptive);
}

std::unique_ptr<Routing> make_random_minimal(const Topology& topology, const NetworkSpec& spec) {
    return std::make_unique<GraphMinimal>(DistanceTable{topology, spec}, spec.vcs, 1, Choice::oblivious);
}

std::unique_ptr<Routing> make_hop_classes(const Topology& topology, const NetworkSpec& spec) {
    DistanceTable distances{topology, spec};
    const unsigned classes = std::max(distances.diameter(), 1U);
    return std::make_unique<GraphMinimal>(std::move(distances), spec.vcs, classes, Choice::oblivious);
}

std::unique_ptr<Routing> make_misrouting(const Topology& topology, const NetworkSpec& spec,
                                         unsigned misroutes) {
    return std::make_unique<Misrouting>(topology, spec, misroutes);
}

}  // namespace weft
