#pragma once

#include <array>

#include <weft/analysis/pair_routes.hpp>

#include "testbenches/graph/application.hpp"

namespace weft {

/// A quadratic assignment problem. Sites are the nodes that are worth trying.
class PlacementProblem {
public:
    using Sites = std::vector<unsigned>;  ///< By task.

    /// What a task sends to another, and gets from it.
    struct Partner {
        unsigned task;
        double sent;
        double received;
    };

    struct WireUse {
        unsigned wire;
        float share;
    };

    /// Throws InputError.
    PlacementProblem(const RoutedNetwork& network, const Application& application, const GraphSpec& spec);

    [[nodiscard]] unsigned tasks() const { return static_cast<unsigned>(partners_.size()); }
    [[nodiscard]] unsigned sites() const { return static_cast<unsigned>(nodes_.size()); }
    [[nodiscard]] NodeId node(unsigned site) const { return nodes_[site]; }
    [[nodiscard]] bool has_all_nodes() const { return has_all_nodes_; }

    /// Other tasks, each once.
    [[nodiscard]] const std::vector<Partner>& partners(unsigned task) const { return partners_[task]; }
    [[nodiscard]] double to_itself(unsigned task) const { return to_itself_[task]; }
    [[nodiscard]] double hops(unsigned from, unsigned to) const {
        return hops_[from * nodes_.size() + to][0];
    }
    [[nodiscard]] double least_hops() const { return least_hops_; }  ///< Between two sites.
    [[nodiscard]] double mean_hops() const { return mean_hops_; }

    /// What the edges between a task and a partner cost, from `site` to `partner_site` and back.
    [[nodiscard]] double cost(const Partner& partner, unsigned site, unsigned partner_site) const {
        const auto& both_ways = hops_[site * nodes_.size() + partner_site];
        return partner.sent * both_ways[0] + partner.received * both_ways[1];
    }
    [[nodiscard]] double cost(const Sites& sites) const;

    /// By wire, in the edges' unit. Infinite for a task graph.
    [[nodiscard]] const std::vector<double>& capacities() const { return capacities_; }
    const std::vector<WireUse>& route(unsigned from, unsigned to);

private:
    void choose_sites(const RoutedNetwork& network, unsigned tasks);
    void measure_hops();

    PairRoutes routes_;
    std::vector<NodeId> nodes_;
    bool has_all_nodes_ = true;
    std::vector<std::vector<Partner>> partners_;
    std::vector<double> to_itself_;
    std::vector<std::array<double, 2>> hops_;  ///< There, and back.
    double least_hops_ = 0;
    double mean_hops_ = 0;
    std::vector<unsigned> wire_of_;  ///< By channel.
    std::vector<double> capacities_;
    std::vector<std::vector<std::vector<WireUse>>> uses_;  ///< By destination, once asked for, and source.
};

/// What the placed tasks put on each wire.
class WireLoads {
public:
    explicit WireLoads(PlacementProblem& problem) : problem_{problem}, loads_(problem.capacities().size()) {}
    WireLoads(PlacementProblem& problem, const PlacementProblem::Sites& sites);

    void add(unsigned from, unsigned to, double amount);

    /// Adds the edges between a task and a partner, or with a `sign` of -1 takes them away.
    void add(const PlacementProblem::Partner& partner, unsigned site, unsigned partner_site, double sign) {
        add(site, partner_site, sign * partner.sent);
        add(partner_site, site, sign * partner.received);
    }

    [[nodiscard]] const std::vector<double>& by_wire() const { return loads_; }
    /// The sum of what exceeds the capacities.
    [[nodiscard]] double excess() const { return overloaded_ == 0 ? 0 : excess_; }

private:
    PlacementProblem& problem_;
    std::vector<double> loads_;
    double excess_ = 0;
    int overloaded_ = 0;
};

/// Less excess is better, and then less cost.
struct Placement {
    PlacementProblem::Sites sites;
    double excess = 0;
    double cost = 0;

    [[nodiscard]] bool beats(const Placement& other) const {
        constexpr double below = 1 - 1e-9;
        return excess < other.excess * below || (excess * below <= other.excess && cost < other.cost * below);
    }
};

/// To heed the capacities is slower.
enum class Heeds { cost, capacities };

/// Simulated annealing.
Placement anneal(PlacementProblem& problem, Heeds heeds, double effort, std::uint64_t seed);

/// Branch and bound, which replaces `best` with any better placement. Returns whether it tried them all.
bool search_placements(PlacementProblem& problem, Heeds heeds, double effort, Placement& best);

}  // namespace weft
