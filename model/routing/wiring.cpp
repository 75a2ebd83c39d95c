#include <weft/routing/wiring.hpp>

#include <fmt/format.h>

#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>

namespace weft {

Wiring::Wiring(const Topology& topology)
    : outputs_(topology.routers.size()), inputs_(topology.routers.size()) {
    for (const RouterShape& shape : topology.routers) by_port_.emplace_back(shape.outputs, no_channel);
    for (std::uint32_t index = 0; index < topology.channels.size(); ++index) {
        const Channel& channel = topology.channels[index];
        outputs_[channel.from.router].push_back({index, channel.to.router, channel.from.index});
        inputs_[channel.to.router].push_back({index, channel.from.router, channel.to.index});
        by_port_[channel.from.router][channel.from.index] = index;
    }
}

void require_table_size(const Topology& topology, const std::string& purpose) {
    const std::uint64_t entries = topology.routers.size() * topology.nodes();
    if (entries <= limits::route_entries) return;
    throw InputError{fmt::format(
        "{} on {} covers {} pairs of router and node, and the limit is {}; choose a smaller network", purpose,
        topology.name, entries, limits::route_entries)};
}

}  // namespace weft
