#include <weft/waveform/link_probe.hpp>

namespace weft {
namespace {

char kind_of(Flit flit, const Packet& packet) {
    if (packet.flits == 1) return 'S';
    if (flit.is_tail()) return 'T';
    return flit.behind + 1 == packet.flits ? 'H' : 'B';
}

}  // namespace

LinkProbe::LinkProbe(Link& link, const PacketTable& packets, Scheduler& scheduler)
    : packets_{packets}, scheduler_{scheduler} {
    link.observe(*this);
}

void LinkProbe::sample(Cycle now) {
    forget_before(now);
    sent = on_wire = arrived = {};
    for (const Passage& passage : passages_) {
        if (passage.sent == now) sent = passage.flit;
        if (passage.enters == now) on_wire = passage.flit;
        if (passage.arrives == now) arrived = passage.flit;
    }
    credit = credit_cycle_ == now ? bit(credit_vc_) : 0;
}

void LinkProbe::flit_sent(unsigned vc, Flit flit, Cycle now, Cycle enters, Cycle arrives) {
    forget_before(now);
    const Packet& packet = packets_[flit.packet];
    passages_.push_back(
        {{1, static_cast<std::uint64_t>(kind_of(flit, packet)), packet.id, vc}, now, enters, arrives});
    scheduler_.keep_clock_until(arrives + 1);  // for `valid` to fall
}

void LinkProbe::credit_sent(unsigned vc, Cycle now) {
    credit_cycle_ = now;
    credit_vc_ = vc;
}

void LinkProbe::forget_before(Cycle now) {
    while (!passages_.empty() && passages_.front().arrives < now) passages_.pop_front();
}

}  // namespace weft
