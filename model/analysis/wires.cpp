#include <weft/analysis/wires.hpp>

#include <map>

namespace weft {

std::vector<Wire> wires_of(const Topology& topology) {
    std::vector<Wire> wires;
    std::map<std::pair<RouterId, unsigned>, std::size_t> shared;
    for (unsigned channel = 0; channel < topology.channels.size(); ++channel) {
        const Port from = topology.channels[channel].from;
        const RouterShape& shape = topology.routers[from.router];
        std::size_t wire = wires.size();
        if (!shape.drivers.empty())
            wire = shared.try_emplace({from.router, shape.driver(from.index)}, wire).first->second;
        if (wire == wires.size()) wires.emplace_back();
        wires[wire].push_back(channel);
    }
    return wires;
}

}  // namespace weft
