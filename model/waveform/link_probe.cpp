#include <weft/waveform/link_probe.hpp>

namespace weft {

char kind_of(Flit flit, const Packet& packet) {
    const bool is_head = flit.behind + 1 == packet.flits;
    return "BTHS"[(is_head ? 2 : 0) + (flit.is_tail() ? 1 : 0)];
}

LinkProbe::LinkProbe(Link& link, const PacketTable& packets, Timeline& timeline, Slot wire_slots)
    : wire{wire_slots}, packets_{packets}, timeline_{timeline} {
    link.observe(*this);
}

void LinkProbe::flit_sent(unsigned vc, Flit flit, const Passage& passage) {
    const Packet& packet = packets_[flit.packet];
    const std::uint64_t value = Timeline::flit_value(kind_of(flit, packet), packet.id, vc);
    const Ticks now = passage.sent.begin;
    if (sender.watch != 0)
        timeline_.add_flit(Timeline::sent, sender.flit, value, passage.sent, sender.watch, now);
    timeline_.add_flit(Timeline::on_wire, wire, value, passage.on_wire, 0, now);
    if (receiver.watch != 0)
        timeline_.add_flit(Timeline::arrived, receiver.flit, value, passage.arrived, receiver.watch, now);
}

void LinkProbe::credit_sent(unsigned vc, TimeSpan sent_in) {
    credit_vcs_ = bit(vc) | (credit_vcs_ & all_if(sent_in.begin == credit_time_));
    credit_time_ = sent_in.begin;
    timeline_.add_credits(wire + credit, credit_vcs_, sent_in, sender.watch);
}

}  // namespace weft
