#include "testbenches/traffic/class_source.hpp"

namespace weft {

void ClassSource::open(SyntheticSource& stream, Cycle start) {
    stream_ = &stream;
    untried_ = start_ = start;
    draw_kind();
    update_due();
}

void ClassSource::open_batch(SyntheticSource& stream, Cycle start, std::uint64_t packets,
                             std::uint64_t window) {
    batch_ = Batch{packets, window != 0 ? window : packets, window != 0};
    open(stream, start);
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
                        .virtual_network = static_cast<std::uint16_t>(network_of(kind)),
                        .slack = request.slack});
    update_due();
}

bool ClassSource::finish(Cycle now) {
    if (!batch_ || !batch_->windowed) return false;
    batch_->freed_places.push_back(now + 1);
    update_due();
    return true;
}

unsigned ClassSource::choose(Cycle now) {
    reply_chosen_ = !replies_.empty() && replies_.front().created < now;
    return reply_chosen_ ? replies_.front().virtual_network : network_of(kind_);
}

Packet ClassSource::take() {
    const Packet packet = reply_chosen_ ? take_reply() : take_new();
    update_due();
    return packet;
}

Cycle ClassSource::next_new() const {
    if (!batch_) return stream_->due() == never ? never : start_ + stream_->due();
    if (batch_->left == 0) return never;
    if (batch_->unused_places != 0) return untried_;
    return batch_->freed_places.empty() ? never : std::max(untried_, batch_->freed_places.front());
}

Packet ClassSource::take_new() {
    const Cycle created = next_new();
    Packet packet = stream_->take();
    packet.created = created;
    packet.tag = index_ * ClassTag::kinds + kind_;
    packet.virtual_network = static_cast<std::uint16_t>(network_of(kind_));
    packet.slack = -static_cast<std::int32_t>(role_.priority);
    if (kind_ == ClassTag::write) packet.flits = static_cast<std::uint16_t>(role_.write_flits);
    untried_ = created + 1;
    draw_kind();
    if (!batch_) return packet;
    --batch_->left;
    if (batch_->unused_places != 0) {
        --batch_->unused_places;
    } else {
        batch_->freed_places.pop_front();
    }
    return packet;
}

Packet ClassSource::take_reply() {
    const Packet reply = replies_.front();
    replies_.pop_front();
    if (role_.replies_in_batch && batch_ && batch_->left != 0) --batch_->left;
    return reply;
}

}  // namespace weft
