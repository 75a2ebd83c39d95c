#include <weft/tlm/interconnect.hpp>

#include <fmt/format.h>

#include <weft/core/error.hpp>
#include <weft/fabric/fabric.hpp>
#include <weft/tlm/fair_shares.hpp>

namespace weft {
namespace {

std::vector<unsigned> hops_from(const Topology& topology, RouterId source) {
    const auto unreached = static_cast<unsigned>(topology.routers.size());
    std::vector<unsigned> hops(topology.routers.size(), unreached);
    hops[source] = 0;
    for (bool changed = true; std::exchange(changed, false);) {
        for (const Channel& channel : topology.channels) {
            if (hops[channel.from.router] + 1 >= hops[channel.to.router]) continue;
            hops[channel.to.router] = hops[channel.from.router] + 1;
            changed = true;
        }
    }
    return hops;
}

}  // namespace

Interconnect& Interconnect::of(Network& network) {
    if (!network.interconnect_) network.interconnect_ = std::make_shared<Interconnect>(network);
    return *network.interconnect_;
}

Interconnect::Interconnect(Network& network)
    : network_{network},
      kernel_{*network.simcontext()},
      period_{network.period().value()},
      fast_{network.spec().timing == Timing::fast},
      first_edge_{fast_ ? 0 : network.fabric().clocks().reference().offset} {}

void Interconnect::share_by_weight() {
    if (!shares)
        shares = std::make_shared<FairShares>(network_.topology(), *network_.routing_, network_.spec().seed);
}

NodeId Interconnect::checked_node(NodeId node, const std::string& user) const {
    const Topology& topology = network_.topology();
    if (node >= topology.nodes()) {
        throw InputError{fmt::format("{} is on node {}, but {} has nodes 0 to {}", user, node, topology.name,
                                     topology.nodes() - 1)};
    }
    if (network_.virtual_networks() < Network::default_virtual_networks) {
        throw InputError{fmt::format("{} needs {} virtual networks; leave that argument of {} at its default",
                                     user, Network::default_virtual_networks, network_.name())};
    }
    return node;
}

Cycle Interconnect::unhindered_latency(NodeId source, NodeId destination, unsigned flits) {
    const Topology& topology = network_.topology();
    const RouterId first = topology.terminals[source].injection.router;
    std::vector<unsigned>& hops = hops_from_[first];
    if (hops.empty()) hops = hops_from(topology, first);
    return network_.unhindered_latency(hops[topology.terminals[destination].ejection.router], flits);
}

std::vector<FlowStatistics> flow_statistics(Network& network) {
    const Interconnect& interconnect = Interconnect::of(network);
    std::vector<FlowStatistics> all;
    for (const Interconnect::Source& source : interconnect.sources) {
        for (std::size_t receiver = 0; receiver < source.flows.size(); ++receiver) {
            const FlowCounts& counts = source.flows[receiver].counts;
            if (counts.latency.count() == 0) continue;
            const auto bytes = static_cast<double>(counts.bytes_read + counts.bytes_written);
            const auto cycles = static_cast<double>(counts.last_end - counts.first_start);
            all.push_back({counts, source.name, interconnect.receiver_names[receiver],
                           bytes / (cycles * network.period().to_seconds())});
        }
    }
    return all;
}

}  // namespace weft
