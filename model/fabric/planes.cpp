#include <weft/fabric/planes.hpp>

#include <fmt/format.h>

#include <algorithm>

#include <weft/core/error.hpp>
#include <weft/fabric/fabric.hpp>

namespace weft {
namespace {

void check_planes(const FlowSpec& flow) {
    if (!flow.planes.empty() && flow.control != FlowSpec{}.control)
        throw InputError{
            "network.flow_control has no effect beside network.planes, which names one for each; leave it "
            "out"};
    for (const unsigned plane : flow.class_planes) {
        if (plane < flow.planes.size()) continue;
        throw InputError{fmt::format(
            "network.class_planes names plane {}, but network.planes lists {}, which count from 0", plane,
            flow.planes.size())};
    }
}

}  // namespace

NetworkSpec plane_spec(const NetworkSpec& spec, std::size_t plane) {
    check_planes(spec.flow);
    if (spec.flow.planes.empty()) return spec;
    const NetworkSpec usual;
    NetworkSpec own = spec;
    own.flow.control = spec.flow.planes[plane];
    const auto is_for_others = [&](auto honours) {
        return !honours(own.flow.control) && std::ranges::any_of(spec.flow.planes, honours);
    };
    if (is_for_others(is_buffered)) {
        own.vcs = usual.vcs;
        own.router = usual.router;
        own.links = usual.links;
        own.ring_channels = usual.ring_channels;
    }
    if (is_for_others(
            [](FlowControl each) { return each != FlowControl::circuit && each != FlowControl::drop; }))
        own.buffer = usual.buffer;
    if (is_for_others([](FlowControl each) { return each != FlowControl::circuit; })) own.flow.throttle = {};
    if (is_for_others([](FlowControl each) { return each == FlowControl::circuit; }))
        own.flow.circuit_hold = usual.flow.circuit_hold;
    if (is_for_others([](FlowControl each) { return each == FlowControl::minbd; }))
        own.flow.side_buffer = usual.flow.side_buffer;
    return own;
}

struct Planes::Plane final : sc_core::sc_module {
    Plane(const sc_core::sc_module_name& name, NetworkSpec own, const Topology& topology,
          const Routing& routing, unsigned virtual_networks,
          const std::vector<const sc_core::sc_clock*>& user_clocks)
        : sc_module{name},
          spec{std::move(own)},
          mechanism{make_mechanism(spec, topology, routing)},
          fabric{spec, topology, routing, *mechanism, virtual_networks, user_clocks} {}

    NetworkSpec spec;
    std::unique_ptr<Mechanism> mechanism;
    Fabric fabric;
};

Planes::Planes(const NetworkSpec& spec, const Topology& topology, const Routing& routing,
               unsigned virtual_networks, const std::vector<const sc_core::sc_clock*>& user_clocks) {
    for (std::size_t plane = 0; plane < spec.flow.planes.size(); ++plane) {
        const std::string name = fmt::format("plane_{}", plane);
        planes_.push_back(std::make_unique<Plane>(name.c_str(), plane_spec(spec, plane), topology, routing,
                                                  virtual_networks, user_clocks));
        fabrics_.push_back(&planes_.back()->fabric);
    }
    for (const unsigned plane : spec.flow.class_planes) by_class_.push_back(fabrics_[plane]);
    if (by_class_.empty()) by_class_ = fabrics_;
}

Planes::~Planes() {
    while (!planes_.empty()) planes_.pop_back();
}

Cycle Planes::upcoming_cycle() const {
    Cycle upcoming = 0;
    for (const Fabric* fabric : fabrics_) upcoming = std::max(upcoming, fabric->upcoming_cycle());
    return upcoming;
}

void Planes::send(const Packet& packet) {
    by_class_[std::min(std::size_t{packet.virtual_network} + packet.channel, by_class_.size() - 1)]->send(
        packet);
}

void Planes::attach(NodeId node, PacketSource& source) {
    by_class_.front()->attach(node, source);
}

void Planes::resume(NodeId node) {
    for (Fabric* fabric : fabrics_) fabric->resume(node);
}

void Planes::run_until(Cycle cycle) {
    fabrics_.front()->run_until(cycle);
}

Cycle Planes::oldest_packet() const {
    Cycle oldest = never;
    for (const Fabric* fabric : fabrics_) oldest = std::min(oldest, fabric->oldest_packet());
    return oldest;
}

std::size_t Planes::packets_inside() const {
    std::size_t packets = 0;
    for (const Fabric* fabric : fabrics_) packets += fabric->packets_inside();
    return packets;
}

std::vector<std::string> Planes::blockage() {
    // A node may refuse the packets of one plane until those of another have arrived.
    if (!std::ranges::all_of(fabrics_, &Fabric::at_rest)) return {};
    std::vector<std::string> lines;
    for (std::size_t plane = 0; plane < fabrics_.size(); ++plane) {
        for (const std::string& line : fabrics_[plane]->blockage())
            lines.push_back(fmt::format("plane {}: {}", plane, line));
    }
    return lines;
}

FlitCounts Planes::flit_counts() const {
    FlitCounts total;
    for (const Fabric* fabric : fabrics_) {
        const FlitCounts counts = fabric->flit_counts();
        total.by_channel.resize(counts.by_channel.size());
        std::ranges::transform(total.by_channel, counts.by_channel, total.by_channel.begin(), std::plus{});
        total.ejected += counts.ejected;
    }
    return total;
}

}  // namespace weft
