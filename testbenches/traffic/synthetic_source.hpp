#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include <weft/core/packet.hpp>
#include <weft/topology/topology.hpp>

#include "testbenches/traffic/injection_process.hpp"
#include "testbenches/traffic/pattern.hpp"
#include "testbenches/traffic/traffic_spec.hpp"

namespace weft {

/// What a source makes its packets from.
struct PacketRecipe {
    Pattern pattern;
    InjectionProcess injection;
    WeightedChoice<unsigned> flits;
    NodeId nodes;
    PacketSink* sink;
};

/// A node's endless queue of packets, each made only when it is taken. A copy gives the same packets.
class SyntheticSource final : public PacketSource {
public:
    SyntheticSource(const PacketRecipe& recipe, NodeId node, std::uint64_t seed);

    Packet take() override {
        const Packet packet{.id = next_id_,
                            .created = due(),
                            .sink = recipe_->sink,
                            .source = node_,
                            .destination = recipe_->pattern.draw(node_, random_),
                            .flits = static_cast<std::uint16_t>(recipe_->flits(random_))};
        next_id_ += recipe_->nodes;
        schedule(recipe_->injection.after(packet.created, random_));
        return packet;
    }

    /// No packet is created in cycle `end` or later. The earliest end given holds.
    void stop_at(Cycle end);

private:
    void schedule(Cycle cycle) { set_due(cycle < end_ ? cycle : never); }

    const PacketRecipe* recipe_;
    Random random_;
    std::uint64_t next_id_;
    Cycle end_ = never;
    NodeId node_;
};

/// A synthetic source for every node of a network.
class SyntheticTraffic {
public:
    /// Throws InputError. `sink` must outlive the packets. Any `flows` replace the spec's pattern and rate.
    SyntheticTraffic(const TrafficSpec& spec, const Topology& topology, std::uint64_t seed, PacketSink& sink,
                     const std::vector<NodeFlow>& flows = {});
    SyntheticTraffic(const SyntheticTraffic&) = delete;
    SyntheticTraffic& operator=(const SyntheticTraffic&) = delete;

    SyntheticSource& source(NodeId node) { return sources_[node]; }

    [[nodiscard]] double mean_flits() const { return mean_flits_; }

    /// The cycles over which the load evens out: a mean burst and gap, or 1.
    [[nodiscard]] Cycle time_scale() const { return recipe_.injection.time_scale(); }

private:
    PacketRecipe recipe_;
    std::deque<PacketRecipe> own_recipes_;  ///< Of the nodes that have flows.
    double mean_flits_;
    std::vector<SyntheticSource> sources_;
};

}  // namespace weft
