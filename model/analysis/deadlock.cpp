#include <weft/analysis/deadlock.hpp>

#include <fmt/format.h>

#include <algorithm>

#include <weft/analysis/dependency_graph.hpp>
#include <weft/core/bits.hpp>
#include <weft/core/error.hpp>
#include <weft/routing/fallback.hpp>
#include <weft/routing/routings.hpp>
#include <weft/routing/two_legs.hpp>

namespace weft {
namespace {

using Scope = DependencyGraph::Scope;

std::string name_of(const Channel& channel, VcSet vcs) {
    std::vector<unsigned> numbers;
    for (const unsigned vc : BitsOf{vcs}) numbers.push_back(vc);
    return fmt::format("{}-{} vc {}", channel.from.router, channel.to.router, fmt::join(numbers, "|"));
}

std::vector<DependencyGraph::Offer> find_cycle(const Topology& topology, const Routing& routing,
                                               unsigned vcs) {
    const auto* fallback = dynamic_cast<const FallbackRouting*>(&routing);
    const auto* legs = dynamic_cast<const TwoLegRouting*>(fallback == nullptr ? &routing : &fallback->main());
    const bool escapes = routing.traits().choice == Choice::escaping;
    if (escapes && legs == nullptr) {
        DependencyGraph extended{topology, vcs, Scope::escape_channels};
        extended.add(routing);
        if (extended.escapes_suffice()) return extended.shortest_cycle();
    }
    DependencyGraph graph{topology, vcs, Scope::all_channels};
    if (legs == nullptr) {
        graph.add(routing);
        return graph.shortest_cycle();
    }
    // Faults only take hops away from the legs, and nothing leads back to them from the reserve.
    if (!escapes) graph.add_legs(legs->first(), legs->second());
    if (fallback != nullptr) graph.add(fallback->reserve());
    return graph.shortest_cycle();
}

}  // namespace

DeadlockProof prove_deadlock_free(const Topology& topology, const Routing& routing, unsigned vcs) {
    require_table_size(topology, "the deadlock proof");
    DeadlockProof proof;
    for (const auto& [channel, set] : find_cycle(topology, routing, vcs)) {
        proof.cycle.push_back({channel, set, name_of(topology.channels[channel], set)});
    }
    const auto first = std::ranges::min_element(proof.cycle, {}, &DeadlockProof::Resource::channel);
    std::rotate(proof.cycle.begin(), first, proof.cycle.end());
    return proof;
}

bool needs_proof(const Topology& topology, const NetworkSpec& spec) {
    return topology.kind == "file" || spec.has_faults() || routing_file(spec);
}

void prove_before_run(const Topology& topology, const Routing& routing, const NetworkSpec& spec) {
    const std::string subject =
        fmt::format("{} with {} routing", topology.name, routing_name(topology, spec));
    const DeadlockProof proof =
        at_place(subject, [&] { return prove_deadlock_free(topology, routing, spec.vcs); });
    if (proof.is_free() || spec.allow_deadlock) return;
    std::vector<std::string> names;
    for (const auto& resource : proof.cycle) names.push_back(resource.name);
    throw InputError{
        fmt::format("{} can deadlock: the links {} wait for each other; change the routes, as with "
                    "--routing up-down, set network.recovery, or set network.allow_deadlock to run it anyway",
                    subject, fmt::join(names, ", "))};
}

}  // namespace weft
