#pragma once

#include <deque>

#include "testbenches/measurement/backlog.hpp"
#include "testbenches/measurement/class_meter.hpp"
#include "testbenches/measurement/meter.hpp"
#include "testbenches/measurement/period_rule.hpp"
#include "testbenches/traffic/plane_gates.hpp"

namespace weft {

/// Loads a network with classes of traffic, and times the run by periods or by batches, as BookSim does.
class PeriodRun final : public PacketSink {
public:
    /// Throws InputError.
    PeriodRun(Network& network, const TrafficSpec& first, const ClassesSpec& classes, const PeriodRule& rule,
              ProgressListener listener);

    /// The usual figures are over all classes, in the last repeat.
    RunResult measure();

    void receive(const Packet& packet) override;
    void lose(const Packet& packet) override;

private:
    struct Change {
        double latency = 0;
        double accepted = 0;
    };

    /// Tells the sources when a tail has left, and keeps the packet handles of several planes apart.
    struct PlaneWatcher final : FlitWatcher {
        PlaneWatcher(PeriodRun& run, unsigned plane) : run{run}, plane{plane} {}
        void injected(const Packet& packet, Flit flit, Cycle now) override;
        void ejected(const Packet& packet, Flit flit, Cycle now) override;
        [[nodiscard]] Flit renumbered(Flit flit) const;

        PeriodRun& run;
        unsigned plane;
    };

    void watch_flits();
    void share_among_planes();

    /// Tells the network that a class's queue at a node has changed.
    void announce(std::size_t index, NodeId node);

    void make_streams(unsigned repeat);
    void open_sources();
    void open_window();
    void run_periods();
    void run_batches();

    /// The largest change in any class since the last call.
    Change take_change();
    [[nodiscard]] bool over_limit() const;
    void drain_under_load();
    void drain();

    /// Returns false if the network is stuck.
    bool advance(Cycle cycles, std::string_view phase);

    /// Frees the place of a packet that `node` sent in a batch.
    void finish(NodeId node, const Packet& packet);
    ClassSource& source(std::size_t index, NodeId node) { return sources_[index * nodes_ + node]; }

    Network& network_;
    NodeId nodes_;
    std::vector<TrafficSpec> traffic_;  ///< By class.
    std::vector<ClassRole> roles_;
    PeriodRule rule_;
    Meter meter_;
    ClassMeter class_meter_;
    std::deque<SyntheticTraffic> streams_;
    std::vector<ClassSource::Node> source_nodes_;
    std::vector<ClassSource> sources_;
    std::deque<PlaneGates> gates_;  ///< For each source, if there are planes.
    std::deque<PlaneWatcher> watchers_;
    std::vector<std::pair<double, double>> last_means_;  ///< Latency and accepted load, by class.
    Cycle scale_ = 0;
    Cycle start_ = 0;    ///< Of this repeat.
    Cycle stopped_ = 0;  ///< When the sources last stopped.
    Backlog backlog_{0};
    bool saturated_ = false;
    PeriodReport report_;
};

}  // namespace weft
