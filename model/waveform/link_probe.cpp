#include <weft/waveform/link_probe.hpp>

namespace weft {

char kind_of(Flit flit, const Packet& packet) {
    if (packet.flits == 1) return 'S';
    if (flit.is_tail()) return 'T';
    return flit.behind + 1 == packet.flits ? 'H' : 'B';
}

LinkProbe::LinkProbe(Link& link, const PacketTable& packets) : packets_{packets} {
    link.observe(*this);
}

Ticks LinkProbe::sample(Ticks now) {
    forget_before(now);
    Ticks next_change = never;
    const auto shows = [&](TimeSpan span) {
        if (now < span.end) next_change = std::min(next_change, now < span.begin ? span.begin : span.end);
        return span.holds(now);
    };
    sent = on_wire = arrived = {};
    for (const auto& [flit, passage] : crossing_) {
        if (shows(passage.sent)) sent = flit;
        if (shows(passage.on_wire)) on_wire = flit;
        if (shows(passage.arrived)) arrived = flit;
    }
    credit = shows(credit_span_) ? credit_vcs_ : 0;
    return next_change;
}

void LinkProbe::flit_sent(unsigned vc, Flit flit, const Passage& passage) {
    forget_before(passage.sent.begin);
    const Packet& packet = packets_[flit.packet];
    crossing_.push_back({{1, static_cast<unsigned char>(kind_of(flit, packet)), packet.id, vc}, passage});
}

void LinkProbe::credit_sent(unsigned vc, TimeSpan sent_in) {
    credit_vcs_ = bit(vc) | (sent_in.begin == credit_span_.begin ? credit_vcs_ : 0);
    credit_span_ = sent_in;
}

void LinkProbe::forget_before(Ticks now) {
    while (!crossing_.empty() && crossing_.front().passage.arrived.end <= now) crossing_.pop_front();
}

}  // namespace weft
