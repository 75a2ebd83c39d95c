#include <weft/routing/faults.hpp>

#include <fmt/format.h>

#include <algorithm>

#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>
#include <weft/core/text.hpp>
#include <weft/routing/wiring.hpp>

namespace weft {
namespace {

struct Fault {
    std::vector<RouterId> routers;
    Cycle cycle = 0;
};

/// Reads `count` routers joined by "-", and perhaps "@" and a cycle.
Fault parse_fault(const std::string& text, std::size_t count, const Topology& topology) {
    const auto halves = split(text, "@");
    const auto routers = split(halves[0], "-");
    if (halves.size() > 2 || routers.size() != count) {
        throw InputError{
            fmt::format("write it as {0}, or as {0}@1000 to start at a cycle", count == 1 ? "5" : "3-4")};
    }
    Fault fault;
    for (const std::string& router : routers) {
        fault.routers.push_back(at_place("a router of " + topology.name, [&] {
            return static_cast<RouterId>(parse_integer(router, 0, topology.routers.size() - 1));
        }));
    }
    if (halves.size() == 2) fault.cycle = parse_integer(halves[1], 0, limits::run_cycles);
    return fault;
}

void fail_link(const Fault& fault, const Wiring& wiring, std::vector<Cycle>& channels) {
    std::vector<RouterId> neighbours;
    for (const auto* links : {&wiring.outputs(), &wiring.inputs()}) {
        for (const Wiring::Link& link : (*links)[fault.routers[0]]) {
            if (link.peer == fault.routers[1])
                channels[link.channel] = std::min(channels[link.channel], fault.cycle);
            if (std::ranges::count(neighbours, link.peer) == 0) neighbours.push_back(link.peer);
        }
    }
    if (std::ranges::count(neighbours, fault.routers[1]) != 0) return;
    throw InputError{fmt::format("no link joins these routers; the neighbours of router {} are [{}]",
                                 fault.routers[0], fmt::join(neighbours, ", "))};
}

/// Such as "nodes 0, 2 to 15".
std::string node_list(const std::vector<NodeId>& nodes) {
    std::vector<std::string> runs;
    for (std::size_t first = 0, last = 0; first < nodes.size(); first = ++last) {
        while (last + 1 < nodes.size() && nodes[last + 1] == nodes[last] + 1) ++last;
        runs.push_back(first == last ? fmt::to_string(nodes[first])
                                     : fmt::format("{} to {}", nodes[first], nodes[last]));
    }
    return fmt::format("node{} {}", nodes.size() == 1 ? "" : "s", fmt::join(runs, ", "));
}

/// The network as it is in the cycle before `end`.
class Survivors {
public:
    Survivors(const Topology& topology, const Wiring& wiring, const Lifetimes& lifetimes, Cycle end)
        : topology_{topology}, wiring_{wiring}, lifetimes_{lifetimes}, end_{end} {}

    void require_connected() const {
        for (NodeId node = 0; node < topology_.nodes(); ++node) {
            if (lifetimes_.nodes[node] < end_) continue;
            const auto lost = unreached(wiring_.outputs(), {node}, &Terminal::injection, &Terminal::ejection);
            if (lost.empty()) continue;
            const auto cut_off = unreached(wiring_.inputs(), lost, &Terminal::ejection, &Terminal::injection);
            throw InputError{
                fmt::format("the faults partition {}: {} cannot reach {}; restore a link or router",
                            topology_.name, node_list(cut_off), node_list(lost))};
        }
    }

private:
    [[nodiscard]] std::vector<NodeId> unreached(const Wiring::Links& links, const std::vector<NodeId>& from,
                                                Port Terminal::*start, Port Terminal::*finish) const {
        std::vector<RouterId> origins;
        origins.reserve(from.size());
        for (const NodeId node : from) origins.push_back((topology_.terminals[node].*start).router);
        const auto distances = Wiring::distances(
            links, origins, [&](auto channel) { return lifetimes_.channels[channel] >= end_; });
        std::vector<NodeId> nodes;
        for (NodeId node = 0; node < topology_.nodes(); ++node) {
            const bool reached = distances[(topology_.terminals[node].*finish).router] != Wiring::unreachable;
            if (!reached && lifetimes_.nodes[node] >= end_) nodes.push_back(node);
        }
        return nodes;
    }

    const Topology& topology_;
    const Wiring& wiring_;
    const Lifetimes& lifetimes_;
    Cycle end_;
};

}  // namespace

Lifetimes::Lifetimes(const Topology& topology)
    : routers(topology.routers.size(), never),
      channels(topology.channels.size(), never),
      nodes(topology.nodes(), never) {}

Lifetimes::Lifetimes(const Topology& topology, const NetworkSpec& spec) : Lifetimes{topology} {
    if (!spec.has_faults()) return;
    require_table_size(topology, "routing round faults");
    const Wiring wiring{topology};
    for (const std::string& text : spec.failed_links) {
        at_place("--fail-link " + text, [&] { fail_link(parse_fault(text, 2, topology), wiring, channels); });
    }
    for (const std::string& text : spec.failed_routers) {
        const Fault fault = at_place("--fail-router " + text, [&] { return parse_fault(text, 1, topology); });
        routers[fault.routers[0]] = std::min(routers[fault.routers[0]], fault.cycle);
    }
    for (std::size_t index = 0; index < channels.size(); ++index) {
        const Channel& channel = topology.channels[index];
        channels[index] =
            std::min({channels[index], routers[channel.from.router], routers[channel.to.router]});
    }
    for (NodeId node = 0; node < nodes.size(); ++node) {
        const Terminal& terminal = topology.terminals[node];
        nodes[node] = std::min(routers[terminal.injection.router], routers[terminal.ejection.router]);
    }
    if (std::ranges::max(nodes) != never) {
        throw InputError{
            fmt::format("the faults leave {} no node in service; restore a router", topology.name)};
    }
    // Faults only add up, so two nodes are worst off just before the first of them goes out.
    for (const Cycle end : distinct_lifetimes(nodes))
        Survivors{topology, wiring, *this, end}.require_connected();
}

std::vector<Cycle> distinct_lifetimes(std::vector<Cycle> lifetimes) {
    std::ranges::sort(lifetimes, std::greater{});
    lifetimes.erase(std::unique(lifetimes.begin(), lifetimes.end()), lifetimes.end());
    std::erase(lifetimes, 0);
    return lifetimes;
}

}  // namespace weft
