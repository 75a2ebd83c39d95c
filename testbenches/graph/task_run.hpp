#pragma once

#include "testbenches/graph/application.hpp"
#include "testbenches/measurement/meter.hpp"

namespace weft {

/// Runs a task graph once. A task starts in the cycle after its last message has arrived, computes, and then
/// sends its own messages in the order of its edges.
class TaskRun final : private PacketSink {
public:
    /// Each task has a node of its own, and messages are cut into packets of `packet_flits`. Throws
    /// InputError.
    TaskRun(Network& network, const Application& application, std::vector<NodeId> nodes,
            unsigned packet_flits, ProgressListener listener);

    RunResult measure();

private:
    struct Message {
        unsigned to;
        std::uint64_t flits;
    };

    struct Task {
        Cycle cycles = 0;
        std::uint64_t awaited_flits = 0;
        Cycle start = 0;
        std::vector<Message> messages;
    };

    void compute(unsigned task);
    void receive(const Packet& packet) override;
    void lose(const Packet& packet) override { meter_.lose(packet); }

    Network& network_;
    std::vector<NodeId> nodes_;
    unsigned packet_flits_;
    Meter meter_;
    std::vector<Task> tasks_;
    std::size_t finished_ = 0;
    std::uint64_t sent_ = 0;
    Cycle completion_ = 0;
};

}  // namespace weft
