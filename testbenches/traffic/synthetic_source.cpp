#include "testbenches/traffic/synthetic_source.hpp"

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
                                   PacketSink& sink)
    : recipe_{make_recipe(spec, topology, seed, sink)}, mean_flits_{spec.mean_flits()} {
    sources_.reserve(recipe_.nodes);
    for (NodeId node = 0; node < recipe_.nodes; ++node) sources_.emplace_back(recipe_, node, seed);
}

}  // namespace weft
