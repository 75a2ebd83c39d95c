#include "testbenches/graph/task_run.hpp"

#include <fmt/format.h>

#include <cmath>

#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>

namespace weft {

TaskRun::TaskRun(Network& network, const Application& application, std::vector<NodeId> nodes,
                 unsigned packet_flits, ProgressListener listener)
    : network_{network},
      nodes_{std::move(nodes)},
      packet_flits_{packet_flits},
      meter_{network, std::move(listener)},
      tasks_(application.tasks.size()) {
    network.longest_packet().require(packet_flits);
    double cycles = 0;
    for (std::size_t task = 0; task < tasks_.size(); ++task) {
        const double own = std::round(application.tasks[task].seconds * network.spec().clock_hertz);
        if ((cycles += own) > limits::run_cycles) {
            throw InputError{
                fmt::format("the tasks compute for more than the limit of {} cycles; shorten their times, or "
                            "set --time-unit",
                            limits::run_cycles)};
        }
        tasks_[task].cycles = static_cast<Cycle>(own);
    }
    double packets = 0;
    for (const auto& [from, to, bytes] : application.edges) {
        const double flits = std::max(1.0, std::ceil(bytes / network.spec().flit_bytes));
        if ((packets += std::ceil(flits / packet_flits)) > limits::task_packets) {
            throw InputError{fmt::format(
                "the messages make more than the limit of {} packets; raise --packet, or lower --scale",
                limits::task_packets)};
        }
        tasks_[from].messages.push_back({to, static_cast<std::uint64_t>(flits)});
        tasks_[to].awaited_flits += static_cast<std::uint64_t>(flits);
    }
}

RunResult TaskRun::measure() {
    constexpr Cycle slice = 4096;
    meter_.open_window();
    for (unsigned task = 0; task < tasks_.size(); ++task) {
        if (tasks_[task].awaited_flits == 0) compute(task);
    }
    // While all tasks compute, time passes in one step.
    for (Cycle oldest = 0; (oldest = network_.level().oldest_packet()) != never;) {
        if (!meter_.advance(std::max(meter_.now(), oldest) + slice, "running tasks")) break;
    }
    RunResult result = meter_.finish(RunStatus::ok, completion_);
    result.created = sent_;
    result.latency_half_width.reset();  // the mean is that of every packet, and no sample
    result.tasks = {tasks_.size(), finished_, completion_,
                    static_cast<double>(completion_) / network_.spec().clock_hertz};
    return result;
}

void TaskRun::compute(unsigned task) {
    const Cycle finish = tasks_[task].start + tasks_[task].cycles;
    completion_ = std::max(completion_, finish);
    ++finished_;
    for (auto [to, flits] : tasks_[task].messages) {
        while (flits != 0) {
            Packet packet;
            packet.id = sent_++;
            packet.created = finish;
            packet.sink = this;
            packet.tag = to;
            packet.source = nodes_[task];
            packet.destination = nodes_[to];
            packet.flits = static_cast<std::uint16_t>(std::min<std::uint64_t>(flits, packet_flits_));
            flits -= packet.flits;
            network_.level().send(packet);
        }
    }
}

void TaskRun::receive(const Packet& packet) {
    meter_.receive(packet);
    Task& task = tasks_[packet.tag];
    task.start = std::max(task.start, packet.arrived + 1);
    task.awaited_flits -= packet.flits;
    if (task.awaited_flits == 0) compute(static_cast<unsigned>(packet.tag));
}

}  // namespace weft
