#pragma once

#include <string_view>
#include <vector>

#include <weft/topology/topology.hpp>

/// What the builders of topologies share. They place things in tiles and leave latencies unset; lay_out()
/// turns that into millimetres and cycles.
namespace weft {

inline constexpr unsigned unset_latency = 0;

/// How large a topology will be. Real numbers, so that no product overflows.
struct Census {
    double nodes;
    double routers;
    double channels;
};

/// A topology with that many routers and nodes, not yet connected. Throws InputError past a limit.
Topology blank_topology(const Census& census);

/// Adds a one-way channel. Routers grow to have the ports that are used.
Channel& connect(Topology& topology, Port from, Port to);

/// Adds a channel each way.
void join(Topology& topology, Port one, Port other, unsigned latency = unset_latency);

void attach(Topology& topology, NodeId node, Port injection, Port ejection, Point position);

/// Reads sizes such as "8x4x2".
std::vector<unsigned> parse_sizes(std::string_view text);

/// Reads numbers with commas between them. `form`, such as "K,N[,U]", says how many.
std::vector<unsigned> parse_numbers(std::string_view text, std::string_view form);

/// The exponent for which `base` gives `number`. Throws InputError if there is none.
unsigned exact_log(unsigned number, unsigned base);

double product(const std::vector<unsigned>& numbers);

}  // namespace weft
