#pragma once

#include "testbenches/measurement/backlog.hpp"
#include "testbenches/measurement/measurement_spec.hpp"
#include "testbenches/measurement/meter.hpp"
#include "testbenches/traffic/synthetic_source.hpp"

namespace weft {

/// The longest unhindered trip, plus the time to serve a few packets and to pass through a burst and a gap.
Cycle fluctuation_scale(const Network& network, const SyntheticTraffic& traffic);

/// Whether a run was long enough for its `scale`, and its latency did not drift by more than `tolerance`.
bool is_steady(const RunResult& result, const BatchMeans& batches, Cycle scale, double tolerance);

/// Loads a network with synthetic traffic, and takes it through warm-up, measurement and drain.
class SyntheticRun {
public:
    /// Any `flows` replace the pattern and its rate.
    SyntheticRun(Network& network, const TrafficSpec& traffic, ProgressListener listener,
                 const std::vector<NodeFlow>& flows = {});

    RunResult measure(const MeasurementSpec& spec);

private:
    /// Returns false if the network is stuck.
    bool advance(Cycle cycles, std::string_view phase);

    /// Goes on while the backlog may be diverging. Returns whether it is.
    bool settle(std::string_view phase);

    /// Extends the window until the mean is precise, and starts it anew while the mean drifts.
    void measure_until_precise(const MeasurementSpec& spec);

    RunResult drain(bool saturated, double drift_tolerance);
    void stop_sources(bool discard_backlog);

    Network& network_;
    Meter meter_;
    SyntheticTraffic traffic_;
    double traffic_rate_;
    Cycle scale_;
    Cycle shortest_warmup_;
    Backlog backlog_;
};

}  // namespace weft
