#include "testbenches/measurement/synthetic_run.hpp"

#include <cmath>

#include <weft/core/error.hpp>

namespace weft {

Cycle fluctuation_scale(const Network& network, const SyntheticTraffic& traffic) {
    const auto few_packets = static_cast<unsigned>(4 * std::ceil(traffic.mean_flits()));
    return network.unhindered_latency(network.topology().diameter, few_packets) + traffic.time_scale();
}

bool is_steady(const RunResult& result, const BatchMeans& batches, Cycle scale, double tolerance) {
    // A window that opens before the network has filled, or is over in a few trips, shows nothing.
    const bool long_enough = result.warmup + result.measured_cycles >= 8 * scale && result.latency_half_width;
    return result.status == RunStatus::ok && long_enough && !batches.drifts(tolerance);
}

namespace {

double mean_rate(const std::vector<NodeFlow>& flows, NodeId nodes) {
    double sum = 0;
    for (const NodeFlow& flow : flows) sum += flow.rate;
    if (sum / nodes >= TrafficSpec::least_rate) return sum / nodes;
    throw InputError{
        "the flows are too light to measure, below a millionth of a flit per node and cycle; raise --scale"};
}

}  // namespace

SyntheticRun::SyntheticRun(Network& network, const TrafficSpec& traffic, ProgressListener listener,
                           const std::vector<NodeFlow>& flows)
    : network_{network},
      meter_{network, std::move(listener)},
      traffic_{traffic, network.topology(), network.spec().seed, meter_, flows},
      traffic_rate_{flows.empty() ? traffic.rate : mean_rate(flows, network.topology().nodes())},
      scale_{fluctuation_scale(network, traffic_)},
      shortest_warmup_{std::max<Cycle>(1000, 16 * scale_)},
      backlog_{scale_} {
    for (const auto& [flits, weight] : traffic.packet_flits) network.longest_packet().require(flits);
    for (NodeId node = 0; node < network.topology().nodes(); ++node) {
        network.level().attach(node, traffic_.source(node));
    }
}

RunResult SyntheticRun::measure(const MeasurementSpec& spec) {
    advance(spec.warmup.value_or(shortest_warmup_), "warming up");
    if (!spec.warmup) settle("warming up");
    meter_.open_window();
    if (spec.cycles) {
        advance(*spec.cycles, "measuring");
    } else {
        measure_until_precise(spec);
    }
    meter_.close_window();
    return drain(settle("checking for saturation"), spec.precision);
}

void SyntheticRun::measure_until_precise(const MeasurementSpec& spec) {
    constexpr std::uint64_t fewest_packets = 20'000;
    const Cycle shortest = 8 * shortest_warmup_;
    // Close to saturation no affordable run is precise. Patience grows with the precision that is asked for.
    const double patience =
        static_cast<double>(shortest) * 64 * std::max(1.0, std::pow(0.01 / spec.precision, 2));
    for (Cycle more = shortest; advance(more, "measuring") && !backlog_.diverges();) {
        more = meter_.now() - meter_.window_start();
        if (meter_.measured().packets() < fewest_packets) continue;
        if (static_cast<double>(meter_.now()) >= patience && !backlog_.may_diverge()) return;
        if (!spec.warmup && meter_.batches().drifts(spec.precision)) {
            meter_.open_window();
            more *= 2;
        } else if (meter_.batches().half_width() <= spec.precision * meter_.measured().latency.mean()) {
            return;
        }
    }
}

bool SyntheticRun::advance(Cycle cycles, std::string_view phase) {
    // Slices are short enough for a lively progress line, and for the backlog's history.
    constexpr double flit_hops_per_slice = 4e6;
    const Topology& topology = network_.topology();
    const double flit_hops = traffic_rate_ * topology.nodes() * (topology.diameter + 1);
    const auto longest = std::max(scale_, static_cast<Cycle>(flit_hops_per_slice / flit_hops));
    for (const Cycle end = meter_.now() + cycles; meter_.now() < end;) {
        const Cycle slice = std::clamp(meter_.now() / 32, scale_, longest);
        if (!meter_.advance(std::min(end, meter_.now() + slice), phase)) return false;
        backlog_.record(meter_.now(), network_.level().oldest_packet());
    }
    return true;
}

bool SyntheticRun::settle(std::string_view phase) {
    while (!backlog_.diverges() && backlog_.may_diverge()) {
        if (!advance(meter_.now() / 2 + 1, phase)) break;
    }
    return backlog_.diverges();
}

RunResult SyntheticRun::drain(bool saturated, double drift_tolerance) {
    // The load stays on until the measured packets are out, or the last of them would have an easy ride.
    const Cycle window_end = meter_.now();
    while (!saturated && network_.level().oldest_packet() < window_end && advance(scale_, "draining")) {
        saturated = backlog_.diverges();
    }
    const Cycle stopped = meter_.now();
    stop_sources(saturated || meter_.is_stuck());
    while (network_.level().oldest_packet() != never && advance(scale_, "draining")) {
    }

    RunResult result = meter_.finish(saturated ? RunStatus::saturated : RunStatus::ok, stopped);
    result.steady = is_steady(result, meter_.batches(), scale_, drift_tolerance);
    return result;
}

void SyntheticRun::stop_sources(bool discard_backlog) {
    for (NodeId node = 0; node < network_.topology().nodes(); ++node) {
        SyntheticSource& source = traffic_.source(node);
        source.stop_at(meter_.now());
        while (discard_backlog && source.due() != never) meter_.count_unsent(source.take());
    }
}

}  // namespace weft
