#include "testbenches/measurement/class_meter.hpp"

#include "testbenches/traffic/class_source.hpp"

namespace weft {

void ClassMeter::open_window(Cycle now) {
    start_ = now;
    end_ = never;
    for (Class& each : classes_) {
        each.figures = {};
        each.nodes.assign(nodes_, {});
    }
}

void ClassMeter::injected(const Packet& packet, Flit flit, Cycle now) {
    Class& own = classes_[ClassTag::class_of(packet)];
    const bool is_head = flit.behind + 1 == packet.flits;
    if (is_head) {
        if (flit.packet >= trips_.size()) trips_.resize(flit.packet + 1);
        trips_[flit.packet].injected.resize(packet.flits);
        own.flits_under_way += packet.flits;
        own.their_creation += packet.flits * packet.created;
    }
    trips_[flit.packet].injected[flit.behind] = now;
    if (now >= end_) return;
    ++own.nodes[packet.source].injected_flits;
    own.nodes[packet.source].injected_packets += is_head ? 1 : 0;
}

void ClassMeter::ejected(const Packet& packet, Flit flit, Cycle now) {
    Class& own = classes_[ClassTag::class_of(packet)];
    Trip& trip = trips_[flit.packet];
    const auto since = [now](Cycle cycle) {
        return static_cast<double>(static_cast<std::int64_t>(now - cycle));
    };
    --own.flits_under_way;
    own.their_creation -= packet.created;
    own.figures.flit_latency.add(since(trip.injected[flit.behind]));
    if (flit.behind + 1 == packet.flits) trip.head_arrived = now;
    if (now < end_) {
        ++own.nodes[packet.destination].accepted_flits;
        own.nodes[packet.destination].accepted_packets += flit.is_tail() ? 1 : 0;
    }
    if (!flit.is_tail() || packet.injected < start_ || packet.created >= end_) return;
    own.figures.packet_latency.add(since(packet.created));
    own.figures.network_latency.add(since(packet.injected));
    own.figures.fragmentation.add(since(trip.head_arrived) - (packet.flits - 1));
    own.figures.routers.add(packet.routers);
}

ClassFigures ClassMeter::figures(std::size_t index, Cycle now) const {
    ClassFigures figures = classes_[index].figures;
    const auto rate = [cycles = std::min(now, end_) - start_](std::uint64_t count) {
        return static_cast<double>(count) / static_cast<double>(cycles);
    };
    for (const NodeCounts& node : classes_[index].nodes) {
        figures.injected_packets.add(rate(node.injected_packets));
        figures.accepted_packets.add(rate(node.accepted_packets));
        figures.injected_flits.add(rate(node.injected_flits));
        figures.accepted_flits.add(rate(node.accepted_flits));
    }
    return figures;
}

double ClassMeter::latency_so_far(std::size_t index, Cycle now) const {
    const Class& own = classes_[index];
    const Spread& finished = own.figures.packet_latency;
    const auto ages = static_cast<double>(own.flits_under_way * now - own.their_creation);
    return (finished.sum() + ages) / (finished.count() + static_cast<double>(own.flits_under_way));
}

}  // namespace weft
