#include "testbenches/noxim/buffer_watch.hpp"

#include <fmt/format.h>

#include <weft/fabric/fabric.hpp>
#include <weft/fabric/network.hpp>
#include <weft/router/handshake_router.hpp>

namespace weft::noxim {

unsigned mesh_width(const Topology& topology) {
    return topology.kind == "mesh" && topology.grid.sizes.size() == 2 ? topology.grid.sizes[0] : 0;
}

BufferWatch::BufferWatch(Network& network)
    : depth_{network.spec().buffer}, vcs_{network.spec().vcs}, mesh_width_{mesh_width(network.topology())} {
    const Topology& topology = network.topology();
    for (RouterId id = 0; id < topology.routers.size(); ++id) {
        const Router& router = network.fabric().router(id);
        const unsigned inputs = topology.routers[id].inputs;
        routers_.push_back({router, router.gauges().front(), std::vector<Lane>(std::size_t{inputs} * vcs_),
                            std::vector<bool>(inputs)});
    }
    const auto link = [&](const Port& input) { routers_[input.router].is_linked[input.index] = true; };
    for (const Channel& channel : topology.channels) link(channel.to);
    for (const Terminal& terminal : topology.terminals) link(terminal.injection);
}

void BufferWatch::sample(bool is_measured) {
    measured_ += is_measured ? 1 : 0;
    for (Watched& watched : routers_) {
        const Mask levels = watched.acknowledge.read();
        const Mask left = levels ^ std::exchange(watched.acknowledged, levels);
        for (unsigned index = 0; index < watched.lanes.size(); ++index) {
            Lane& lane = watched.lanes[index];
            // What a node's input holds beyond its depth is in the registers of its link.
            lane.fill =
                std::min(depth_, watched.router.inputs().fill(index) + ((left & bit(index)) != 0 ? 1 : 0));
            if (!is_measured) continue;
            lane.total += lane.fill;
            lane.max = std::max(lane.max, lane.fill);
        }
    }
}

std::string BufferWatch::picture() const {
    std::string text;
    std::array<std::string, 3> rows;
    for (std::size_t id = 0; id < routers_.size(); ++id) {
        const auto free_slots = [&](unsigned side) {
            unsigned fill = 0;
            for (unsigned vc = 0; vc < vcs_; ++vc)
                fill = std::max(fill, routers_[id].lanes[HandshakeRouter::clockwise[side] * vcs_ + vc].fill);
            return depth_ - fill;
        };
        rows[0] += fmt::format("|{:^5}", free_slots(0));
        rows[1] += fmt::format("|{:<2} {:>2}", free_slots(3), free_slots(1));
        rows[2] += fmt::format("|{:_^5}", free_slots(2));
        if ((id + 1) % mesh_width_ != 0) continue;
        for (std::string& row : rows) text += std::exchange(row, {}) + "\n";
    }
    return text;
}

std::vector<std::vector<NoximFigures::Input>> BufferWatch::figures() const {
    std::vector<std::vector<NoximFigures::Input>> figures;
    const auto cycles = static_cast<double>(std::max<Cycle>(measured_, 1));
    for (const Watched& watched : routers_) {
        auto& inputs = figures.emplace_back();
        for (unsigned place = 0; place < watched.is_linked.size(); ++place) {
            const unsigned port = mesh_width_ != 0 ? HandshakeRouter::clockwise[place] : place;
            inputs.push_back({port, watched.is_linked[port], {}});
            for (unsigned vc = 0; vc < vcs_; ++vc) {
                const Lane& lane = watched.lanes[port * vcs_ + vc];
                inputs.back().vcs.push_back({static_cast<double>(lane.total) / cycles, lane.max});
            }
        }
    }
    return figures;
}

}  // namespace weft::noxim
