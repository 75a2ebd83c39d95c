#pragma once

#include <map>
#include <string>
#include <vector>

#include <weft/core/agenda.hpp>
#include <weft/core/packet_queue.hpp>
#include <weft/core/packet_table.hpp>
#include <weft/fast/reservations.hpp>

namespace weft {

/// Takes packets from their sources when they are due, reserves their trips, and hands them to their sinks
/// in the order of arrival. Where a call takes `upcoming`, that is the first cycle that it may affect.
class Courier {
public:
    Courier(Reservations& reservations, NodeId nodes, unsigned virtual_networks);

    void send(const Packet& packet, Cycle upcoming);
    void attach(NodeId node, PacketSource& source, Cycle upcoming);
    void resume(NodeId node, Cycle upcoming);

    /// The first cycle with anything to do, or `never`.
    [[nodiscard]] Cycle next_cycle() const { return agenda_.next(); }

    /// Runs all cycles before `end`.
    void run_until(Cycle end);

    /// The cycle that is being run, or `never` between runs.
    [[nodiscard]] Cycle running() const { return running_; }

    [[nodiscard]] Cycle oldest_packet() const;
    [[nodiscard]] std::size_t packets_inside() const { return packets_.size(); }
    [[nodiscard]] std::uint64_t flits_inside() const { return flits_inside_; }

    /// The nodes that refuse packets, a line each.
    [[nodiscard]] std::vector<std::string> refusals() const;

private:
    enum Task : Agenda::Job { start, arrive, offer_again, tasks = 4 };

    /// One virtual network's queue at one node, which sends one packet at a time.
    struct Sender {
        PacketSource* source;
        Cycle free_from = 0;
        Cycle alarm = never;  ///< Jobs for other cycles are out of date.
    };

    void plan(Cycle cycle, Task task, std::uint32_t subject) { agenda_.add(cycle, subject * tasks + task); }
    void plan_start(unsigned index, Cycle upcoming);
    void start_packet(unsigned index);
    bool is_tally(const PacketSink* sink);
    void offer(PacketHandle handle);
    void offer_refused(NodeId node);

    Reservations& reservations_;
    unsigned virtual_networks_;
    std::vector<PacketQueue> queues_;
    std::vector<Sender> senders_;
    PacketTable packets_;
    std::uint64_t flits_inside_ = 0;
    std::map<NodeId, std::vector<PacketHandle>> refused_;
    Cycle running_ = never;
    Cycle end_ = 0;                          ///< Of the present run.
    const PacketSink* last_sink_ = nullptr;  ///< The last that is_tally() was asked of in this run.
    bool last_is_tally_ = false;
    Agenda agenda_;
};

}  // namespace weft
