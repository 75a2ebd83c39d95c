#include <weft/tlm/packetizer.hpp>

#include <fmt/format.h>

#include <bit>

#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>

namespace weft {
namespace {

Transfer& transfer_of(const Packet& packet) {
    return *std::bit_cast<Transfer*>(static_cast<std::uintptr_t>(packet.tag));
}

}  // namespace

Receiver::Receiver(Interconnect& interconnect, const std::string& name, NodeId node, unsigned queue)
    : interconnect_{interconnect},
      node_{interconnect.checked_node(node, name)},
      index_{static_cast<unsigned>(interconnect.receiver_names.size())},
      queue_{queue} {
    if (queue != 0 && interconnect.is_fast()) {
        throw InputError{name + ": the fast level has no buffers for `queue` to fill; leave it at 0"};
    }
    interconnect.receiver_names.push_back(name);
}

bool Receiver::admit(const Packet& /*packet*/) {
    return queue_ == 0 || waiting_ + (interconnect_.now() == taken_at_ ? just_taken_ : 0) < queue_;
}

void Receiver::taken() {
    --waiting_;
    if (queue_ == 0) return;
    if (std::exchange(taken_at_, interconnect_.now()) != interconnect_.now()) just_taken_ = 0;
    ++just_taken_;
    interconnect_.network().level().resume(node_);
}

// A transfer that overtook another waits outside the queue: within it, it could shut the other out.
void Receiver::receive(const Packet& packet) {
    Transfer& arrived = transfer_of(packet);
    --arrived.packets_left;
    interconnect_.count(packet);
    Flow& flow = arrived.sender->flow_to(*this);
    while (flow.oldest != nullptr && flow.oldest->packets_left == 0) {
        ++waiting_;
        flow.oldest->arrived = interconnect_.cycle_at(interconnect_.now());
        deliver(*std::exchange(flow.oldest, flow.oldest->next));
    }
}

Sender::Sender(Interconnect& interconnect, const std::string& name, NodeId node, const PacketFormat& format)
    : interconnect_{interconnect},
      node_{interconnect.checked_node(node, name)},
      flit_bytes_{interconnect.network().spec().flit_bytes},
      header_flits_{whole_flits(format.header_bytes)},
      data_bytes_{format.data_bytes},
      first_id_{std::uint64_t{interconnect.sources.size()} << 32U},
      flows_{interconnect.sources.emplace_back(Interconnect::Source{name, {}}).flows} {
    if (data_bytes_ == 0 || std::uint64_t{header_flits_} + whole_flits(data_bytes_) > limits::packet_flits) {
        throw InputError{
            fmt::format("{}: a packet takes from 1 byte of data to {} flits in all; change "
                        "`packets.data_bytes` or `packets.header_bytes`",
                        name, limits::packet_flits)};
    }
    const PacketLimit& longest = interconnect.network().longest_packet();
    at_place(name, [&] { longest.require(flits_for(1)); });
    const unsigned most_bytes = (longest.flits - header_flits_) * interconnect.network().spec().flit_bytes;
    data_bytes_ = std::min(data_bytes_, most_bytes);
}

void Sender::send(Transfer& transfer, Receiver& receiver, VirtualNetwork virtual_network, std::uint64_t bytes,
                  unsigned channel) {
    const Cycle ready = interconnect_.cycle_at(interconnect_.now());
    send(transfer, receiver, virtual_network, bytes, {ready, static_cast<std::int64_t>(ready + 1)}, channel);
}

void Sender::send(Transfer& transfer, Receiver& receiver, VirtualNetwork virtual_network, std::uint64_t bytes,
                  Clearance clearance, unsigned channel) {
    transfer = {this, &receiver, first_id_ + ++sent_};
    transfer.clearance = clearance;
    Flow& flow = flow_to(receiver);
    (flow.oldest == nullptr ? flow.oldest : flow.newest->next) = &transfer;
    flow.newest = &transfer;
    const Ticks released = std::max(interconnect_.now(), interconnect_.time_of(clearance.cycle));
    const Cycle created = interconnect_.cycle_after(released);
    Packet packet = packet_between(node_, receiver.node(), virtual_network, created);
    packet.channel = channel;
    emit(transfer, packet, receiver, bytes);
}

void Sender::reply(Transfer& transfer, std::uint64_t bytes, Ticks time) {
    const Cycle created = interconnect_.cycle_after(time);
    transfer.served = interconnect_.cycle_at(time);
    emit(transfer, packet_between(transfer.receiver->node(), node_, VirtualNetwork::responses, created),
         *this, bytes);
}

void Sender::emit(Transfer& transfer, Packet packet, PacketSink& sink, std::uint64_t bytes) {
    packet.id = transfer.id;
    packet.sink = &sink;
    const std::int64_t slack = transfer.clearance.precedence - static_cast<std::int64_t>(packet.created);
    packet.slack = static_cast<std::int32_t>(std::clamp<std::int64_t>(slack, INT32_MIN, INT32_MAX));
    packet.tag = std::bit_cast<std::uintptr_t>(&transfer);
    cut(packet, bytes, [&] {
        ++transfer.packets_left;
        interconnect_.network().level().send(packet);
    });
}

void Sender::receive(const Packet& packet) {
    Transfer& transfer = transfer_of(packet);
    interconnect_.count(packet);
    if (--transfer.packets_left == 0) replied(transfer);
}

unsigned checked_outstanding(unsigned outstanding, const std::string& user) {
    if (outstanding == 0) throw InputError{user + ": `outstanding` is 0; allow 1 or more"};
    return outstanding;
}

}  // namespace weft
