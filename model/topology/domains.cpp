#include <weft/topology/domains.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include <weft/core/error.hpp>

namespace weft {
namespace {

template <class Part>
void set_clocks(const std::vector<PartValue<double>>& clocks, std::vector<Part>& parts,
                const std::string& kind, const std::string& network) {
    for (const auto& [first, last, hertz] : clocks) {
        if (first > last || last >= parts.size()) {
            throw InputError{
                fmt::format("network.domains.{0}: {1}-{2} is no range of {0} in {3}, which has 0 to {4}",
                            kind, first, last, network, parts.size() - 1)};
        }
        for (unsigned part = first; part <= last; ++part) parts[part].clock_hertz = hertz;
    }
}

template <class Value>
void set_links(const std::vector<PartValue<Value>>& values, Value Channel::*field, Topology& topology,
               const std::string& key) {
    if (values.empty()) return;
    std::multimap<std::pair<RouterId, RouterId>, Channel*> links;
    for (Channel& channel : topology.channels)
        links.emplace(std::minmax(channel.from.router, channel.to.router), &channel);
    for (const auto& [first, last, value] : values) {
        const auto [begin, end] = links.equal_range(std::minmax(first, last));
        for (auto link = begin; link != end; ++link) link->second->*field = value;
        if (begin == end) {
            throw InputError{
                fmt::format("{}: {} has no link between routers {} and {}", key, topology.name, first, last)};
        }
    }
}

}  // namespace

void apply_domains(const NetworkSpec& spec, Topology& topology) {
    set_clocks(spec.domains.routers, topology.routers, "routers", topology.name);
    set_clocks(spec.domains.nodes, topology.terminals, "nodes", topology.name);
    set_links(spec.domains.links, &Channel::clock_hertz, topology, "network.domains.links");
    for (Channel& channel : topology.channels) {
        if (channel.width_bytes == 0) channel.width_bytes = spec.link_width_bytes;
    }
    set_links(spec.link_widths, &Channel::width_bytes, topology, "network.link_widths");
    set_links(spec.link_latencies, &Channel::latency, topology, "network.link_latencies");
}

double Clocks::capacity(const Channel& channel) const {
    const double wire = of_link(channel) / phits(channel);
    return std::min({of_router(channel.from.router), wire, of_router(channel.to.router)}) / spec_.clock_hertz;
}

}  // namespace weft
