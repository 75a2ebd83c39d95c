#pragma once

#include <weft/core/tally.hpp>
#include <weft/fabric/network.hpp>
#include <weft/stats/batch_means.hpp>

#include "testbenches/measurement/progress.hpp"
#include "testbenches/measurement/run_result.hpp"

namespace weft {

/// Runs a network, and measures the packets that are created within a window of cycles.
class Meter final : public Tally {
public:
    Meter(Network& network, ProgressListener listener);

    /// Simulates the cycles before `cycle`. Returns false if the network is stuck.
    bool advance(Cycle cycle, std::string_view phase);

    /// Starts the window now, and forgets any earlier one.
    void open_window();
    void close_window();

    void receive(const Packet& packet) override;
    void lose(const Packet& packet) override;

    /// Counts a packet that was offered, but will never enter the network.
    void count_unsent(const Packet& packet);

    [[nodiscard]] Cycle now() const { return now_; }
    [[nodiscard]] Cycle window_start() const { return start_; }
    [[nodiscard]] bool is_stuck() const { return !result_.blockage.empty(); }
    [[nodiscard]] std::uint64_t delivered() const { return result_.delivered; }
    [[nodiscard]] std::uint64_t lost() const { return result_.lost; }
    [[nodiscard]] const PacketStats& measured() const { return result_.measured; }
    [[nodiscard]] const BatchMeans& batches() const { return batches_; }

    /// Flits per node and cycle that have left the network since the window opened.
    [[nodiscard]] double accepted() const;

    /// Ends the run at the last arrival, or at `least_cycles`. A window that is still open ends there too.
    RunResult finish(RunStatus status, Cycle least_cycles);

private:
    [[nodiscard]] bool is_measured(const Packet& packet) const {
        return packet.created >= start_ && packet.created < end_;
    }
    [[nodiscard]] double per_node_and_cycle(std::uint64_t flits) const;
    void close_window_at(Cycle end);

    Network& network_;
    ProgressListener listener_;
    Cycle now_ = 0;
    Cycle start_ = never;
    Cycle end_ = never;
    Cycle last_arrival_ = 0;
    FlitCounts at_start_;
    std::uint64_t unsent_flits_ = 0;
    BatchMeans batches_;
    RunResult result_;
};

}  // namespace weft
