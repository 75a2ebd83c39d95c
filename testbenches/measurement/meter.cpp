#include "testbenches/measurement/meter.hpp"

#include <weft/topology/domains.hpp>

#include "testbenches/measurement/pauses.hpp"

namespace weft {

Meter::Meter(Network& network, ProgressListener listener)
    : network_{network}, listener_{std::move(listener)} {
    result_.topology = network.topology().name;
    result_.nodes = network.topology().nodes();
}

bool Meter::advance(Cycle cycle, std::string_view phase) {
    if (is_stuck()) return false;
    Cycle pause = now_;
    do {
        pause = std::min(cycle, next_pause(pause));
        network_.level().run_until(pause);
        if (listener_) listener_({phase, pause, result_.delivered});
    } while (pause < cycle);
    now_ = cycle;
    result_.blockage = network_.level().blockage();
    return !is_stuck();
}

void Meter::open_window() {
    start_ = now_;
    end_ = never;
    at_start_ = network_.level().flit_counts();
    result_.measured = {};
    batches_ = {};
    unsent_flits_ = 0;
}

void Meter::close_window() {
    close_window_at(now_);
}

void Meter::close_window_at(Cycle end) {
    end_ = std::max(end, start_ + 1);
    result_.warmup = start_;
    result_.measured_cycles = end_ - start_;
    result_.accepted = accepted();
    const FlitCounts counts = network_.level().flit_counts();
    const auto& channels = network_.topology().channels;
    result_.links.clear();
    for (std::size_t i = 0; i < channels.size(); ++i) {
        std::uint64_t flits = counts.by_channel[i] - at_start_.by_channel[i];
        if (network_.spec().timing == Timing::fast) {
            // Flits count when they are booked. Those beyond a link's capacity cross after the window.
            const double capacity = Clocks{network_.spec(), network_.topology()}.capacity(channels[i]);
            flits = std::min(
                flits, static_cast<std::uint64_t>(capacity * static_cast<double>(result_.measured_cycles)));
        }
        result_.links.push_back({channels[i].from.router, channels[i].to.router, flits,
                                 static_cast<double>(flits) / static_cast<double>(result_.measured_cycles)});
    }
}

void Meter::receive(const Packet& packet) {
    ++result_.delivered;
    result_.diverted += (packet.route_state & Packet::diverted) != 0 ? 1 : 0;
    result_.delivered_flits += packet.flits;
    last_arrival_ = std::max(last_arrival_, packet.arrived);
    if (!is_measured(packet)) return;
    result_.measured.add(packet);
    batches_.add(packet.created - start_, packet.arrived - packet.created);
}

void Meter::lose(const Packet& /*packet*/) {
    ++result_.lost;
}

void Meter::count_unsent(const Packet& packet) {
    ++result_.unsent;
    unsent_flits_ += is_measured(packet) ? packet.flits : 0;
}

double Meter::accepted() const {
    return per_node_and_cycle(network_.level().flit_counts().ejected - at_start_.ejected);
}

double Meter::per_node_and_cycle(std::uint64_t flits) const {
    const Cycle cycles = (end_ == never ? now_ : end_) - start_;
    return static_cast<double>(flits) / static_cast<double>(cycles) / result_.nodes;
}

RunResult Meter::finish(RunStatus status, Cycle least_cycles) {
    result_.status = is_stuck() ? RunStatus::deadlock : status;
    result_.cycles = is_stuck() ? now_ : std::max(least_cycles, last_arrival_ + 1);
    if (start_ == never) open_window();
    if (end_ == never) close_window_at(result_.cycles);
    result_.created = result_.delivered + result_.lost + network_.level().packets_inside();
    result_.offered = per_node_and_cycle(result_.measured.flits + unsent_flits_);
    result_.timing = network_.spec().timing;
    result_.optimistic = network_.is_optimistic();
    result_.latency_half_width = batches_.half_width();
    return result_;
}

}  // namespace weft
