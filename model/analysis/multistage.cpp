#include <weft/analysis/multistage.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include <weft/routing/routings.hpp>

namespace weft {
namespace {

constexpr unsigned idle = SwitchSettings::idle;

/// The stages in which any output will do: the first half of a Benes or Clos network.
std::size_t spare_stages(const Topology& topology) {
    return topology.kind == "benes" || topology.kind == "clos" ? topology.stages.size() / 2 : 0;
}

/// Gives each connection a subnetwork, so that no two at the same entry or exit switch share one. That is to
/// colour the edges of a bipartite graph.
class Looping {
public:
    using Ends = std::array<RouterId, 2>;

    Looping(const std::vector<Ends>& ends, std::size_t routers, unsigned subnetworks)
        : ends_{ends}, chosen_(ends.size(), idle), users_(routers), waiting_(routers) {
        for (unsigned connection = 0; connection < ends.size(); ++connection) {
            for (const RouterId router : ends[connection]) {
                users_[router].resize(subnetworks, idle);
                waiting_[router].push_back(connection);
            }
        }
        // Going round each loop in turn leaves a 2x2 switch no choice that must be undone.
        for (unsigned first = 0; first < ends.size(); ++first) {
            unsigned end = 1;
            for (unsigned next = first; next != idle && chosen_[next] == idle; end ^= 1) {
                choose(next);
                next = take_waiting(ends[next][end]);
            }
        }
    }

    [[nodiscard]] unsigned subnetwork(unsigned connection) const { return chosen_[connection]; }

private:
    unsigned take_waiting(RouterId router) {
        auto& waiting = waiting_[router];
        while (!waiting.empty() && chosen_[waiting.back()] != idle) waiting.pop_back();
        return waiting.empty() ? idle : waiting.back();
    }

    [[nodiscard]] unsigned first_free(RouterId router) const {
        return static_cast<unsigned>(std::ranges::find(users_[router], idle) - users_[router].begin());
    }

    void assign(unsigned connection, unsigned subnetwork) {
        chosen_[connection] = subnetwork;
        for (const RouterId router : ends_[connection]) users_[router][subnetwork] = connection;
    }

    void choose(unsigned connection) {
        const auto [entry, exit] = ends_[connection];
        const std::array<unsigned, 2> pair{first_free(entry), first_free(exit)};
        if (users_[entry][pair[1]] == idle) {
            assign(connection, pair[1]);
            return;
        }
        // Exchanging the two subnetworks along the chain that starts at the exit frees the first at both
        // ends.
        std::vector<unsigned> chain;
        for (RouterId router = exit; users_[router][pair[chain.size() % 2]] != idle;) {
            const std::size_t turn = chain.size() % 2;
            chain.push_back(users_[router][pair[turn]]);
            router = ends_[chain.back()][turn];
        }
        for (const unsigned link : chain) {
            for (const RouterId router : ends_[link]) users_[router][chosen_[link]] = idle;
        }
        for (std::size_t i = 0; i < chain.size(); ++i) assign(chain[i], pair[1 - i % 2]);
        assign(connection, pair[0]);
    }

    const std::vector<Ends>& ends_;
    std::vector<unsigned> chosen_;
    std::vector<std::vector<unsigned>> users_;  ///< By router and subnetwork.
    std::vector<std::vector<unsigned>> waiting_;
};

/// Takes all connections through the network, a stage at a time.
class Circuits {
public:
    Circuits(const Topology& topology, const std::vector<NodeId>& destinations) {
        for (const RouterShape& shape : topology.routers) {
            settings_.outputs.emplace_back(shape.inputs, idle);
            before_.emplace_back(shape.inputs);
            after_.emplace_back(shape.outputs);
            users_.emplace_back(shape.outputs, idle);
        }
        for (const Channel& channel : topology.channels) {
            after_[channel.from.router][channel.from.index] = channel.to;
            before_[channel.to.router][channel.to.index] = channel.from.router;
        }
        for (NodeId source = 0; source < topology.nodes(); ++source) {
            heads_.push_back(topology.terminals[source].injection);
            exits_.push_back(topology.terminals[destinations[source]].ejection.router);
        }
    }

    void cross_spare_stage() {
        const std::size_t inputs = before_[heads_[0].router].size();
        const auto subnetworks = static_cast<unsigned>(after_[heads_[0].router].size());
        if (subnetworks < inputs) {
            // The first switch has more connections than outputs.
            for (NodeId source = 0; source <= subnetworks; ++source) cross(source, source % subnetworks);
            return;
        }
        std::vector<Looping::Ends> ends;
        for (NodeId source = 0; source < heads_.size(); ++source)
            ends.push_back({heads_[source].router, exits_[source]});
        const Looping looping{ends, after_.size(), subnetworks};
        for (NodeId source = 0; source < heads_.size(); ++source) {
            cross(source, looping.subnetwork(source));
            exits_[source] = before_[exits_[source]][looping.subnetwork(source)];
        }
    }

    void cross_by_tag(const Routing& routing, const std::vector<NodeId>& destinations) {
        Hops hops;
        for (NodeId source = 0; source < heads_.size(); ++source) {
            hops.clear();
            routing.route({.router = heads_[source].router, .destination = destinations[source]}, hops);
            cross(source, hops.front().port);
        }
    }

    [[nodiscard]] const SwitchSettings& settings() const { return settings_; }

private:
    void cross(NodeId source, unsigned output) {
        const Port at = heads_[source];
        unsigned& user = users_[at.router][output];
        if (user != idle && !settings_.conflict) settings_.conflict = {user, source, {at.router, output}};
        user = source;
        settings_.outputs[at.router][at.index] = output;
        heads_[source] = after_[at.router][output];
    }

    SwitchSettings settings_;
    std::vector<std::vector<RouterId>> before_;  ///< By router and input.
    std::vector<std::vector<Port>> after_;       ///< By router and output.
    std::vector<std::vector<NodeId>> users_;     ///< By router and output.
    std::vector<Port> heads_;                    ///< By source, the input that it has reached.
    std::vector<RouterId> exits_;                ///< By source, the last switch of its present subnetwork.
};

}  // namespace

Count& Count::operator*=(std::uint64_t factor) {
    if (factor == 0) return *this = {0, 0};
    log10 += std::log10(factor);
    exact =
        exact && *exact <= (std::uint64_t{1} << 53) / factor ? std::optional{*exact * factor} : std::nullopt;
    return *this;
}

Count Count::factorial(unsigned number) {
    Count count;
    for (unsigned factor = 2; factor <= number; ++factor) count *= factor;
    return count;
}

Count Count::power(unsigned base, unsigned exponent) {
    Count count;
    for (; exponent > 0; --exponent) count *= base;
    return count;
}

SwitchFigures count_permutations(const Topology& topology) {
    const RouterShape& first = topology.routers.front();
    SwitchFigures figures;
    figures.permutations = Count::factorial(topology.nodes());
    figures.switch_states = Count::power(first.inputs, first.outputs);
    const unsigned larger = std::max(first.inputs, first.outputs);
    for (unsigned port = 0; port < std::min(first.inputs, first.outputs); ++port)
        figures.switch_permutations *= larger - port;

    if (first.outputs < first.inputs) {
        figures.passing *= 0;
    } else if (spare_stages(topology) != 0 || first.inputs == topology.nodes()) {
        // A new connection may find every other input of its switch, and every other output, on its own
        // middle.
        const unsigned needed = std::min(2 * first.inputs - 1, topology.nodes());
        figures.blocking = topology.stages.size() <= 3 && first.outputs >= needed
                               ? BlockingClass::strictly_non_blocking
                               : BlockingClass::rearrangeable;
        figures.passing = figures.permutations;
    } else {
        // With one path for each pair, every setting of the switches gives another permutation.
        for (const RouterShape& shape : topology.routers) {
            for (unsigned factor = 2; factor <= shape.outputs; ++factor) figures.passing *= factor;
        }
    }
    return figures;
}

SwitchSettings set_switches(const Topology& topology, const std::vector<NodeId>& destinations) {
    const auto routing = make_usual_routing(topology, {}, 1);
    Circuits circuits{topology, destinations};
    for (std::size_t stage = 0; stage < topology.stages.size(); ++stage) {
        if (stage < spare_stages(topology)) {
            circuits.cross_spare_stage();
        } else {
            circuits.cross_by_tag(*routing, destinations);
        }
        if (circuits.settings().conflict) return {circuits.settings().conflict, {}};
    }
    return circuits.settings();
}

}  // namespace weft
