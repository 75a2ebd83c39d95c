#include "testbenches/traffic/synthetic_source.hpp"

#include <fmt/format.h>

#include <weft/core/error.hpp>

#include "testbenches/traffic/patterns.hpp"

namespace weft {
namespace {

PacketRecipe make_recipe(TrafficSpec spec, const Topology& topology, std::uint64_t seed, PacketSink& sink) {
    traffic_settings(spec).validate();
    if (spec.packet_flits.empty()) throw InputError{"traffic.packet: has no value; give a size in flits"};
    return {make_pattern(spec, topology, seed), InjectionProcess{spec}, WeightedChoice{spec.packet_flits},
            topology.nodes(), &sink};
}

/// Each destination's weight is its rate.
PacketRecipe with_flows(PacketRecipe recipe, TrafficSpec spec,
                        std::vector<Weighted<Pattern::Rule>> destinations) {
    spec.rate = total_weight(destinations);
    if (spec.rate > 1 + 1e-9) {
        throw InputError{fmt::format(
            "its flows need {:.4g} flits a cycle, and its link carries 1; raise --flit or --clock",
            spec.rate)};
    }
    // So slow a flow sends nothing in the longest run, and a slower one would overflow its cycle.
    spec.rate = std::max(spec.rate, 1e-15 * spec.mean_flits());
    recipe.pattern = Pattern{std::move(destinations)};
    recipe.injection = InjectionProcess{spec};
    return recipe;
}

}  // namespace

SyntheticSource::SyntheticSource(const PacketRecipe& recipe, NodeId node, std::uint64_t seed)
    : recipe_{&recipe}, random_{seed, Random::Purpose::traffic, node}, next_id_{node}, node_{node} {
    schedule(recipe.injection.first(random_));
}

void SyntheticSource::stop_at(Cycle end) {
    end_ = std::min(end_, end);
    schedule(due());
}

SyntheticTraffic::SyntheticTraffic(const TrafficSpec& spec, const Topology& topology, std::uint64_t seed,
                                   PacketSink& sink, const std::vector<NodeFlow>& flows)
    : recipe_{make_recipe(spec, topology, seed, sink)}, mean_flits_{spec.mean_flits()} {
    sources_.reserve(recipe_.nodes);
    std::vector<std::vector<Weighted<Pattern::Rule>>> destinations(recipe_.nodes);
    for (const NodeFlow& flow : flows)
        destinations[flow.source].push_back(
            {{1, [flow](NodeId, std::uint32_t) { return flow.destination; }}, flow.rate});
    for (NodeId node = 0; node < recipe_.nodes; ++node) {
        if (destinations[node].empty()) {
            sources_.emplace_back(recipe_, node, seed).stop_at(flows.empty() ? never : 0);
            continue;
        }
        own_recipes_.push_back(at_place(fmt::format("node {}", node),
                                        [&] { return with_flows(recipe_, spec, destinations[node]); }));
        sources_.emplace_back(own_recipes_.back(), node, seed);
    }
}

}  // namespace weft
