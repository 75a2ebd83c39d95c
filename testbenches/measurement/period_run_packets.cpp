#include <weft/core/error.hpp>
#include <weft/fabric/fabric.hpp>

#include "testbenches/measurement/period_run.hpp"

// How a run by periods hands packets to the network, and what it does when they arrive.
namespace weft {

void PeriodRun::watch_flits() {
    const std::vector<Fabric*>& planes = network_.fabrics();
    if (planes.size() == 1 && std::ranges::all_of(roles_, &ClassRole::source_queueing))
        return planes.front()->watch(class_meter_);
    for (unsigned plane = 0; plane < planes.size(); ++plane)
        planes[plane]->watch(watchers_.emplace_back(*this, plane));
}

void PeriodRun::share_among_planes() {
    const NetworkSpec& spec = network_.spec();
    if (spec.has_faults()) throw InputError{"a run by periods takes planes or faults, but not both"};
    const std::vector<Fabric*>& planes = network_.fabrics();
    for (std::size_t place = 0; place < sources_.size(); ++place) {
        PlaneGates& gates = gates_.emplace_back(
            sources_[place], planes.size(),
            roles_[place / nodes_].replies ? spec.flow.class_planes : std::vector<unsigned>{},
            Random{spec.seed, Random::Purpose::testbench,
                   static_cast<std::uint32_t>(sources_.size() + place)});
        for (unsigned plane = 0; plane < planes.size(); ++plane)
            planes[plane]->attach(place % nodes_, gates.gate(plane));
    }
}

void PeriodRun::announce(std::size_t index, NodeId node) {
    if (gates_.empty()) return network_.level().attach(node, source(index, node));
    PlaneGates& gates = gates_[index * nodes_ + node];
    const unsigned plane = gates.update();
    network_.fabrics()[plane]->attach(node, gates.gate(plane));
}

void PeriodRun::PlaneWatcher::injected(const Packet& packet, Flit flit, Cycle now) {
    run.class_meter_.injected(packet, renumbered(flit), now);
    if (!flit.is_tail()) return;
    const std::size_t index = ClassTag::class_of(packet);
    run.source(index, packet.source).tail_left(now);
    if (run.gates_.empty()) return;
    run.gates_[index * run.nodes_ + packet.source].tail_left(now);
    run.announce(index, packet.source);
}

void PeriodRun::PlaneWatcher::ejected(const Packet& packet, Flit flit, Cycle now) {
    run.class_meter_.ejected(packet, renumbered(flit), now);
}

Flit PeriodRun::PlaneWatcher::renumbered(Flit flit) const {
    return {static_cast<PacketHandle>(flit.packet * run.watchers_.size() + plane), flit.behind};
}

void PeriodRun::receive(const Packet& packet) {
    meter_.receive(packet);
    const unsigned index = ClassTag::class_of(packet);
    if (!roles_[index].replies) return finish(packet.source, packet);
    if (ClassTag::is_reply(packet)) return finish(packet.destination, packet);
    source(index, packet.destination).answer(packet);
    announce(index, packet.destination);
}

void PeriodRun::lose(const Packet& packet) {
    meter_.lose(packet);
    finish(ClassTag::is_reply(packet) ? packet.destination : packet.source, packet);
}

void PeriodRun::finish(NodeId node, const Packet& packet) {
    std::optional<ClassSource::Batch>& batch = source_nodes_[node].batch;
    if (!batch || !batch->windowed) return;
    batch->freed_places.push_back(packet.arrived + 1);
    for (std::size_t index = 0; index < roles_.size(); ++index) {
        if (source(index, node).claim()) announce(index, node);
    }
}

}  // namespace weft
