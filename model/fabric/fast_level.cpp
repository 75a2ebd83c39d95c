#include <weft/fabric/fast_level.hpp>

#include <weft/core/error.hpp>
#include <weft/fabric/clock_domain.hpp>
#include <weft/fabric/process.hpp>

namespace weft {

using sc_core::sc_time;
using sc_core::sc_time_stamp;

FastLevel::FastLevel(const NetworkSpec& spec, const Topology& topology, const Routing& routing,
                     const sc_time& period, unsigned virtual_networks)
    : clock_{period.value()},
      reservations_{spec, topology, routing, virtual_networks},
      courier_{reservations_, topology.nodes(), virtual_networks} {
    if (period.value() < 2) {
        throw InputError{
            "network.clock: too fast for SystemC's time resolution; call sc_set_time_resolution"};
    }
    spawn_method("deliver", alarm_, [this] { run_before(sc_time_stamp().value() / clock_.period + 1); });
}

Cycle FastLevel::reserve(Packet& packet) {
    reservations_.forget_before(sc_time_stamp().value() / clock_.period);
    reservations_.reserve(packet, packet.created);
    return packet.arrived;
}

Cycle FastLevel::upcoming_cycle() const {
    if (courier_.running() != never) return courier_.running() + 1;
    return std::max(first_unrun_, clock_.cycle_from(first_open_time()));
}

void FastLevel::send(const Packet& packet) {
    courier_.send(packet, upcoming_cycle());
    heed_caller();
}

void FastLevel::attach(NodeId node, PacketSource& source) {
    courier_.attach(node, source, upcoming_cycle());
    heed_caller();
}

void FastLevel::resume(NodeId node) {
    courier_.resume(node, upcoming_cycle());
    heed_caller();
}

void FastLevel::run_until(Cycle cycle) {
    const sc_time end = time_of(clock_, cycle);
    if (end <= sc_time_stamp()) return;
    // An alarm that rang at the very end would count as other activity in the next call.
    alarm_.cancel();
    no_alarm_from_ = cycle;
    const bool alone = !serves_processes_ && sc_core::sc_get_status() == sc_core::SC_PAUSED &&
                       !sc_core::sc_pending_activity();
    run_before(alone ? cycle : first_unrun_);
    sc_core::sc_start(end - sc_time_stamp());
    no_alarm_from_ = never;
    set_alarm();
}

std::vector<std::string> FastLevel::blockage() {
    return courier_.next_cycle() == never ? courier_.refusals() : std::vector<std::string>{};
}

FlitCounts FastLevel::flit_counts() const {
    return {reservations_.flits_by_channel(), reservations_.flits() - courier_.flits_inside()};
}

void FastLevel::run_before(Cycle end) {
    courier_.run_until(end);
    first_unrun_ = end;
    set_alarm();
}

void FastLevel::heed_caller() {
    if (courier_.running() != never) return;
    serves_processes_ |= sc_core::sc_get_status() == sc_core::SC_RUNNING;
    set_alarm();
}

void FastLevel::set_alarm() {
    const Cycle next = courier_.next_cycle();
    if (next < no_alarm_from_) alarm_.notify(time_of(clock_, next) - sc_time_stamp());
}

}  // namespace weft
