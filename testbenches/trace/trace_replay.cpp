#include "testbenches/trace/trace_replay.hpp"

#include <fmt/format.h>

#include <weft/core/error.hpp>

namespace weft {
namespace {

constexpr Cycle read_ahead = 1024;

/// Bounds the memory. A network that falls this far behind the trace is saturated.
constexpr std::uint64_t most_outstanding = 1U << 18;

}  // namespace

TraceReplay::TraceReplay(Network& network, const TraceSpec& spec, ProgressListener listener)
    : network_{network}, spec_{spec}, reader_{spec.file}, meter_{network, std::move(listener)} {
    const Topology& topology = network.topology();
    if (reader_.nodes() > topology.nodes()) {
        throw InputError{fmt::format("{}: the trace has {} nodes, but {} has {}; choose a larger --topology",
                                     spec.file, reader_.nodes(), topology.name, topology.nodes())};
    }
}

RunResult TraceReplay::measure(const MeasurementSpec& spec) {
    const Cycle start = spec.warmup.value_or(0);
    if (start > reader_.cycles()) {
        throw InputError{fmt::format("{}: the trace ends at cycle {}, within the warm-up; lower --warmup",
                                     spec_.file, reader_.cycles())};
    }
    end_ = spec.cycles ? start + *spec.cycles : never;
    bool fell_behind = false;
    read_next();
    while (has_next_ || outstanding() != 0) {
        if (meter_.now() == start) meter_.open_window();
        // Idle stretches pass in one step.
        Cycle horizon =
            (outstanding() == 0 ? std::max(meter_.now(), next_.cycle) : meter_.now()) + read_ahead;
        if (meter_.now() < start) horizon = std::min(horizon, start);
        read_until(horizon);
        fell_behind |= has_next_ && next_.cycle < horizon;
        if (!meter_.advance(horizon, "replaying")) break;
    }
    RunResult result = meter_.finish(fell_behind ? RunStatus::saturated : RunStatus::ok, 0);
    result.created = read_;
    result.latency_half_width.reset();  // the mean is that of every packet, and no sample
    return result;
}

void TraceReplay::read_next() {
    has_next_ = reader_.next(next_) && next_.cycle < end_;
}

void TraceReplay::read_until(Cycle horizon) {
    while (has_next_ && next_.cycle < horizon && outstanding() < most_outstanding) {
        admit_next();
        read_next();
    }
}

void TraceReplay::admit_next() {
    const unsigned flit_bytes = network_.spec().flit_bytes;
    Packet packet;
    packet.id = next_.id;
    packet.created = next_.cycle;
    packet.sink = this;
    packet.source = next_.source;
    packet.destination = next_.destination;
    packet.flits = static_cast<std::uint16_t>((next_.bytes + flit_bytes - 1) / flit_bytes);
    network_.longest_packet().require(packet.flits);
    ++read_;

    if (spec_.dependencies && !next_.dependents.empty()) {
        for (const std::uint32_t id : next_.dependents) ++waiting_[id].waits;
        dependents_.emplace(packet.id, std::move(next_.dependents));
    }
    if (const auto found = waiting_.find(packet.id); found != waiting_.end()) {
        found->second.packet = packet;
    } else {
        network_.level().send(packet);
    }
}

void TraceReplay::receive(const Packet& packet) {
    meter_.receive(packet);
    release_dependents(packet);
}

void TraceReplay::lose(const Packet& packet) {
    meter_.lose(packet);
    release_dependents(packet);
}

void TraceReplay::release_dependents(const Packet& packet) {
    const auto released = dependents_.extract(packet.id);
    if (released.empty()) return;
    for (const std::uint32_t id : released.mapped()) {
        const auto found = waiting_.find(id);
        Dependent& dependent = found->second;
        if (--dependent.waits != 0) continue;
        // One that has not been read yet is due later than now in any case.
        if (dependent.packet) {
            dependent.packet->created = std::max(dependent.packet->created, packet.arrived + 1);
            network_.level().send(*dependent.packet);
        }
        waiting_.erase(found);
    }
}

}  // namespace weft
