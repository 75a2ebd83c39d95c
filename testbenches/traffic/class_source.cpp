#include "testbenches/traffic/class_source.hpp"

namespace weft {

void ClassSource::open(SyntheticSource& stream, Cycle start) {
    stream_ = &stream;
    untried_ = start_ = start;
    first_asked_ = never;
    draw_kind();
    claim();
    update_due();
}

void ClassSource::stop_at(Cycle end) {
    stream_->stop_at(end - start_);
    update_due();
}

std::optional<Packet> ClassSource::withdraw() {
    if (next_new() == never) return std::nullopt;
    const Packet packet = take_new();
    update_due();
    return packet;
}

void ClassSource::answer(const Packet& request) {
    const unsigned kind = request.tag % ClassTag::kinds | ClassTag::reply;
    const unsigned flits = (kind & ClassTag::write) != 0 ? role_.write_reply_flits : role_.read_reply_flits;
    replies_.push_back({.id = request.id,
                        .created = request.arrived,
                        .sink = request.sink,
                        .tag = request.tag | kind,
                        .source = request.destination,
                        .destination = request.source,
                        .flits = static_cast<std::uint16_t>(flits),
                        .virtual_network = static_cast<std::uint16_t>(network_of(kind))});
    update_due();
}

bool ClassSource::claim() {
    std::optional<Batch>& batch = node_->batch;
    if (!batch || batch->left == 0 || claimed_ != never) return false;
    if (batch->unused_places != 0) {
        --batch->unused_places;
        claimed_ = untried_;
    } else if (!batch->freed_places.empty()) {
        claimed_ = std::max(untried_, batch->freed_places.front());
        batch->freed_places.pop_front();
    } else {
        return false;
    }
    --batch->left;
    update_due();
    return true;
}

unsigned ClassSource::choose(Cycle now) {
    // A new packet that has come to the front stays there, however long it waits for a channel.
    first_asked_ = std::min(first_asked_, now);
    reply_chosen_ =
        !replies_.empty() && (replies_.front().created < first_asked_ || next_new() > first_asked_);
    return reply_chosen_ ? replies_.front().virtual_network : network_of(kind_);
}

Packet ClassSource::take() {
    Packet packet = reply_chosen_ ? take_reply() : take_new();
    if (!role_.source_queueing && !reply_chosen_) packet.created = std::max(packet.created, first_in_queue_);
    first_asked_ = never;
    packet.slack = slack();
    ++node_->packets_sent;
    update_due();
    return packet;
}

Cycle ClassSource::next_new() const {
    if (node_->batch) return claimed_;
    return stream_->due() == never ? never : start_ + stream_->due();
}

Packet ClassSource::take_new() {
    const Cycle created = next_new();
    Packet packet = stream_->take();
    packet.created = created;
    packet.tag = index_ * ClassTag::kinds + kind_;
    packet.virtual_network = static_cast<std::uint16_t>(network_of(kind_));
    if (kind_ == ClassTag::write) packet.flits = static_cast<std::uint16_t>(role_.write_flits);
    untried_ = created + 1;
    draw_kind();
    claimed_ = never;
    claim();
    return packet;
}

Packet ClassSource::take_reply() {
    const Packet reply = replies_.front();
    replies_.pop_front();
    if (!role_.replies_in_batch || !node_->batch) return reply;
    if (node_->batch->left != 0) {
        --node_->batch->left;
    } else {
        claimed_ = never;  // the reply has taken its place in the batch
    }
    return reply;
}

}  // namespace weft
