#include <weft/topology/domains.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include <weft/core/error.hpp>

namespace weft {
namespace {

template <class Part, class Value>
void set_parts(const std::vector<PartValue<Value>>& values, Value Part::*field, std::vector<Part>& parts,
               const std::string& key, std::string_view kind, const std::string& network) {
    for (const auto& [first, last, value] : values) {
        if (first > last || last >= parts.size()) {
            throw InputError{fmt::format("{}: {}-{} is no range of {} in {}, which has 0 to {}", key, first,
                                         last, kind, network, parts.size() - 1)};
        }
        for (unsigned part = first; part <= last; ++part) parts[part].*field = value;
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
    set_parts(spec.domains.routers, &RouterShape::clock_hertz, topology.routers, "network.domains.routers",
              "routers", topology.name);
    set_parts(spec.domains.nodes, &Terminal::clock_hertz, topology.terminals, "network.domains.nodes",
              "nodes", topology.name);
    set_parts(spec.terminal_latencies, &Terminal::latency, topology.terminals, "network.terminal_latencies",
              "nodes", topology.name);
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
