#include <algorithm>
#include <functional>

#include <weft/core/error.hpp>
#include <weft/topology/builder.hpp>
#include <weft/topology/families.hpp>
#include <weft/topology/floor_plan.hpp>

namespace weft {
namespace {

/// Where each line goes. A stage's lines count over its switches, and within them over their ports.
using Wiring = std::function<unsigned(unsigned)>;

unsigned straight(unsigned line) {
    return line;
}

/// Within each block of lines, deals them into `piles`.
Wiring unshuffle(unsigned block, unsigned piles) {
    return [=](unsigned line) {
        const unsigned within = line % block;
        return line - within + within % piles * (block / piles) + within / piles;
    };
}

/// Within each block of lines, interleaves `piles`.
Wiring shuffle(unsigned block, unsigned piles) {
    return unshuffle(block, block / piles);
}

/// Swaps a line's lowest digit with the one of that `weight`.
Wiring swap_digits(unsigned radix, unsigned weight) {
    return [=](unsigned line) {
        const unsigned low = line % radix;
        const unsigned high = line / weight % radix;
        return line - low - high * weight + high + low * weight;
    };
}

struct Stage {
    unsigned switches;
    unsigned inputs;
    unsigned outputs;
    Wiring entry;  ///< From the stage before, or from the nodes.
};

/// The nodes stand in a column, and each stage in a column further right.
Topology multistage(const std::vector<Stage>& stages) {
    const double nodes = static_cast<double>(stages.front().switches) * stages.front().inputs;
    Census census{nodes, 0, -nodes};
    for (const Stage& stage : stages) {
        census.routers += stage.switches;
        census.channels += static_cast<double>(stage.switches) * stage.outputs;
    }
    Topology topology = blank_topology(census);

    std::vector<Port> injections;
    std::vector<Port> lines;
    RouterId first = 0;
    for (const Stage& stage : stages) {
        for (unsigned line = 0; line < stage.switches * stage.inputs; ++line) {
            const Port input{first + stage.entry(line) / stage.inputs, stage.entry(line) % stage.inputs};
            if (first == 0) {
                injections.push_back(input);
            } else {
                connect(topology, lines[line], input);
            }
        }
        lines.clear();
        topology.stages.push_back(stage.switches);
        for (unsigned index = 0; index < stage.switches; ++index) {
            topology.routers[first + index].position = {static_cast<double>(topology.stages.size()),
                                                        (index + 0.5) * nodes / stage.switches - 0.5};
            for (unsigned port = 0; port < stage.outputs; ++port) lines.push_back({first + index, port});
        }
        first += stage.switches;
    }
    for (NodeId node = 0; node < topology.nodes(); ++node) {
        attach(topology, node, injections[node], lines[node], {0, static_cast<double>(node)});
    }
    topology.diameter = static_cast<unsigned>(stages.size()) - 1;
    topology.symmetric = true;
    return topology;
}

/// A network with one path from each node to each other. An even first stage sends half its lines across.
Topology banyan(const std::vector<Stage>& stages) {
    Topology topology = multistage(stages);
    const auto is_even = [](const Stage& stage) { return stage.outputs % 2 == 0; };
    if (stages.size() > 1 && std::ranges::all_of(stages, is_even)) topology.bisection = topology.nodes() / 2;
    return topology;
}

unsigned checked_nodes(const std::vector<unsigned>& radices) {
    if (std::ranges::min(radices) < 2) throw InputError{"a switch needs 2 or more ports"};
    return blank_topology({product(radices), 0, 0}).nodes();
}

/// Each stage divides its part of the network into as many smaller ones as its switches have outputs.
std::vector<Stage> dividing_stages(const std::vector<unsigned>& radices) {
    const unsigned nodes = checked_nodes(radices);
    std::vector<Stage> stages;
    Wiring entry = straight;
    unsigned block = nodes;
    for (const unsigned radix : radices) {
        stages.push_back({nodes / radix, radix, radix, entry});
        entry = unshuffle(block, radix);
        block /= radix;
    }
    return stages;
}

/// The radix of each stage, from the number of nodes and the radix, which is 2 unless it is given.
std::vector<unsigned> parse_radices(std::string_view shape) {
    const auto numbers = parse_numbers(shape, "N[,K]");
    const unsigned radix = numbers.size() > 1 ? numbers[1] : 2;
    std::vector<unsigned> radices(exact_log(numbers[0], radix), radix);
    return radices;
}

/// Puts the nodes in a block, with the few switches in its middle.
Topology gathered(Topology topology) {
    const Block block = Block::holding(topology.nodes());
    for (NodeId node = 0; node < topology.nodes(); ++node)
        topology.terminals[node].position = block.place(node);
    const Block switches{static_cast<unsigned>(topology.routers.size()), 1};
    for (RouterId router = 0; router < switches.columns; ++router) {
        topology.routers[router].position = block.middle() + switches.offset(router) * Point{0.5, 0};
    }
    return topology;
}

}  // namespace

Topology make_bus(std::string_view shape) {
    const unsigned nodes = parse_numbers(shape, "N")[0];
    // An arbiter with its multiplexer, the one shared channel, and an address decoder.
    Topology topology = gathered(multistage({{1, nodes, 1, straight}, {1, 1, nodes, straight}}));
    topology.bisection = 1;
    return topology;
}

Topology make_crossbar(std::string_view shape) {
    const unsigned nodes = parse_numbers(shape, "N")[0];
    return gathered(multistage({{1, nodes, nodes, straight}}));
}

Topology make_butterfly(std::string_view shape) {
    const auto numbers = parse_numbers(shape, "K,N");
    const unsigned radix = numbers[0];
    const unsigned nodes = checked_nodes(std::vector(numbers[1], radix));
    std::vector<Stage> stages{{nodes / radix, radix, radix, straight}};
    for (unsigned weight = nodes / radix; weight > 1; weight /= radix) {
        stages.push_back({nodes / radix, radix, radix, swap_digits(radix, weight)});
    }
    return banyan(stages);
}

Topology make_omega(std::string_view shape) {
    auto stages = dividing_stages(parse_radices(shape));
    for (Stage& stage : stages) stage.entry = shuffle(stage.switches * stage.inputs, stage.inputs);
    return banyan(stages);
}

Topology make_baseline(std::string_view shape) {
    return banyan(dividing_stages(parse_radices(shape)));
}

Topology make_delta(std::string_view shape) {
    return banyan(dividing_stages(parse_sizes(shape)));
}

Topology make_benes(std::string_view shape) {
    auto stages = dividing_stages(parse_radices(shape));
    const unsigned switches = stages.front().switches;
    const unsigned radix = stages.front().inputs;
    for (unsigned block = radix; block <= switches; block *= radix) {
        stages.push_back({switches, radix, radix, shuffle(block * radix, radix)});
    }
    Topology topology = multistage(stages);
    if (switches % 2 == 0) topology.bisection = topology.nodes();
    return topology;
}

Topology make_clos(std::string_view shape) {
    const auto numbers = parse_numbers(shape, "M,N,R");
    const unsigned middles = numbers[0];
    const unsigned edge_nodes = numbers[1];
    const unsigned edges = numbers[2];
    Topology topology = multistage({{edges, edge_nodes, middles, straight},
                                    {middles, edges, edges, unshuffle(edges * middles, middles)},
                                    {edges, middles, edge_nodes, unshuffle(edges * middles, edges)}});
    if (edges % 2 == 0) topology.bisection = middles * edges;
    return topology;
}

}  // namespace weft
