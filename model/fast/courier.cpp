#include <weft/fast/courier.hpp>

#include <weft/core/tally.hpp>

namespace weft {

Courier::Courier(Reservations& reservations, NodeId nodes, unsigned virtual_networks)
    : reservations_{reservations},
      virtual_networks_{virtual_networks},
      queues_(std::size_t{nodes} * virtual_networks) {
    for (PacketQueue& queue : queues_) senders_.push_back({&queue});
}

void Courier::send(const Packet& packet, Cycle upcoming) {
    const unsigned index = packet.source * virtual_networks_ + packet.virtual_network;
    queues_[index].push(packet);
    plan_start(index, upcoming);
}

void Courier::attach(NodeId node, PacketSource& source, Cycle upcoming) {
    const unsigned index = node * virtual_networks_;
    senders_[index].source = &source;
    plan_start(index, upcoming);
}

void Courier::resume(NodeId node, Cycle upcoming) {
    plan(upcoming, offer_again, node);
}

[[gnu::flatten]] void Courier::run_until(Cycle end) {
    end_ = end;
    last_sink_ = nullptr;
    for (running_ = agenda_.next(); running_ < end; running_ = agenda_.next()) {
        reservations_.forget_before(running_);
        agenda_.run(running_, [this](Agenda::Job job) {
            const std::uint32_t subject = job / tasks;
            if (job % tasks == start) {
                start_packet(subject);
            } else if (job % tasks == arrive) {
                offer(subject);
            } else {
                offer_refused(subject);
            }
        });
    }
    running_ = never;
}

void Courier::plan_start(unsigned index, Cycle upcoming) {
    Sender& sender = senders_[index];
    const Cycle cycle = std::max({sender.source->due(), sender.free_from, upcoming});
    if (cycle >= sender.alarm) return;
    sender.alarm = cycle;
    plan(cycle, start, index);
}

void Courier::start_packet(unsigned index) {
    Sender& sender = senders_[index];
    if (sender.alarm != running_) return;
    sender.alarm = never;
    if (sender.source->due() <= running_) {
        Packet packet = sender.source->take();
        sender.free_from = reservations_.reserve(packet, running_);
        if (packet.arrived < end_ && is_tally(packet.sink)) {
            packet.sink->receive(packet);
        } else {
            flits_inside_ += packet.flits;
            plan(packet.arrived, arrive, packets_.add(packet));
        }
    }
    plan_start(index, running_ + 1);
}

bool Courier::is_tally(const PacketSink* sink) {
    if (sink != last_sink_) {
        last_sink_ = sink;
        last_is_tally_ = dynamic_cast<const Tally*>(sink) != nullptr;
    }
    return last_is_tally_;
}

void Courier::offer(PacketHandle handle) {
    Packet& packet = packets_[handle];
    if (!packet.sink->admit(packet)) {
        refused_[packet.destination].push_back(handle);
        return;
    }
    packet.arrived = running_;
    flits_inside_ -= packet.flits;
    packet.sink->receive(packet);
    packets_.remove(handle);
}

void Courier::offer_refused(NodeId node) {
    const auto waiting = refused_.extract(node);
    if (waiting.empty()) return;
    for (const PacketHandle handle : waiting.mapped()) offer(handle);
}

Cycle Courier::oldest_packet() const {
    Cycle oldest = packets_.oldest();
    for (const Sender& sender : senders_) oldest = std::min(oldest, sender.source->due());
    return oldest;
}

std::vector<std::string> Courier::refusals() const {
    std::vector<std::string> lines;
    for (const auto& [node, handles] : refused_) {
        lines.push_back("node " + std::to_string(node) + " refuses " + std::to_string(handles.size()) +
                        " of its packets");
    }
    return lines;
}

}  // namespace weft
