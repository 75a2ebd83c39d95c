#include <weft/fabric/ejector.hpp>

#include <weft/core/flit_watcher.hpp>

namespace weft {

Ejector::Ejector(RouterContext& context, ClockDomain& clock, CycleMap cycles, Ports& ports,
                 unsigned least_depth)
    : inputs_{context.port_vcs, std::max(context.lane_flits, least_depth), context.arena},
      ports_{ports},
      packets_{context.packets},
      watcher_{context.watcher},
      clock_{clock},
      cycles_{cycles},
      id_{clock.attach("eject", *this)} {}

void Ejector::resume() {
    last_resume_ = clock_.upcoming_cycle();
    resume_at_ = std::min(resume_at_, last_resume_);
    clock_.wake_at(id_, last_resume_);
}

bool Ejector::tick(Cycle now) {
    if (now >= resume_at_) {
        refused_ = 0;
        resume_at_ = last_resume_ > now ? last_resume_ : never;
    }
    for (Mask ready = inputs_.occupied(0) & ~refused_; ready != 0; ready &= ~refused_) {
        const unsigned vc = first_from(ready, next_vc_);
        if ((admitted_ & bit(vc)) == 0 && !admit(vc)) continue;
        const Flit flit = inputs_.pop(vc);
        ports_.send_credit(0, vc, now);
        if (watcher_ != nullptr) watcher_->ejected(packets_[flit.packet], flit, cycles_.network_from(now));
        next_vc_ = vc + 1;
        if (flit.is_tail()) {
            admitted_ ^= bit(vc);
            Packet& packet = packets_[flit.packet];
            packet.arrived = cycles_.network_from(now);
            packet.sink->receive(packet);
            packets_.remove(flit.packet);
        }
        break;
    }
    return (inputs_.occupied(0) & ~refused_) != 0;
}

bool Ejector::admit(unsigned vc) {
    const Packet& packet = packets_[inputs_.front(vc).packet];
    const bool admitted = packet.sink->admit(packet);
    (admitted ? admitted_ : refused_) |= bit(vc);
    return admitted;
}

}  // namespace weft
