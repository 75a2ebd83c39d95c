#include "testbenches/noxim/source.hpp"

namespace weft::noxim {

Source::Source(const Common& common, NodeId node)
    : common_{common},
      random_{common.seed, Random::Purpose::traffic, node},
      node_{node},
      next_id_{node},
      end_{common.spec.cycles} {}

Packet Source::take() {
    const BenchSpec& spec = common_.spec;
    const unsigned flits = spec.min_flits + random_.below(spec.max_flits - spec.min_flits + 1);
    const Packet packet{.id = next_id_,
                        .created = due(),
                        .sink = &common_.sink,
                        .source = node_,
                        .destination = destination_,
                        .flits = static_cast<std::uint16_t>(flits)};
    next_id_ += common_.nodes;
    plan();
    return packet;
}

void Source::stop_at(Cycle end) {
    end_ = std::min(end_, end);
    offer(due(), destination_);
}

void Source::offer(Cycle cycle, NodeId destination) {
    set_due(cycle < end_ ? cycle : never);
    destination_ = destination;
}

FlowSource::FlowSource(const Common& common, NodeId node, std::vector<Flow> flows)
    : Source{common, node}, flows_{std::move(flows)} {
    for (const Flow& flow : flows_) peak_rate_ = std::min(1.0, peak_rate_ + flow.rate);
    FlowSource::plan();
}

// Skips to each cycle that would have a packet at the peak rate, and keeps it by the share that is live.
void FlowSource::plan() {
    const bool follows_packet = next_cycle_ != 0;
    if (follows_packet && attempt(next_cycle_++, random().unit(), &Flow::repeat_rate)) return;
    constexpr double least_rate = 1e-15;  // keeps a gap within the range of a Cycle
    while (peak_rate_ >= least_rate && next_cycle_ < end()) {
        next_cycle_ += Geometric{peak_rate_}(random());
        if (attempt(next_cycle_++, random().unit() * peak_rate_, &Flow::rate)) return;
    }
    offer(never, 0);
}

bool FlowSource::attempt(Cycle cycle, double draw, double Flow::*rate) {
    for (const Flow& flow : flows_) {
        if (!flow.is_live(cycle + common().spec.reset)) continue;
        draw -= flow.*rate;
        if (draw >= 0) continue;
        offer(cycle, flow.destination ? *flow.destination : common().destinations(flow.source, random()));
        return true;
    }
    return false;
}

ListSource::ListSource(const Common& common, NodeId node, std::vector<ListedPacket> packets)
    : Source{common, node}, packets_{std::move(packets)} {
    ListSource::plan();
}

void ListSource::plan() {
    if (next_ == packets_.size()) return offer(never, 0);
    offer(packets_[next_].cycle, packets_[next_].destination);
    ++next_;
}

}  // namespace weft::noxim
